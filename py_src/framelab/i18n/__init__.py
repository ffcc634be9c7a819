"""The gettext catalogs: extraction from the sources, validation, and compilation for a site."""
