"""The classic widgets. The package imports each module when one of its classes is first used."""
