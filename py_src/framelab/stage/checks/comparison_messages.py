"""The failure messages of a comparison, by the relation of the actual value to the expected one."""

from framelab.core.i18n import gettext_noop

# The first message stands alone. The second follows the message of the `assert`.
MESSAGES_BY_RELATION = {
    "Eq": (
        gettext_noop("Expected `{source}` to be {expected}, but it was {actual}."),
        gettext_noop("Expected {expected}, but got {actual}."),
    ),
    "NotEq": (
        gettext_noop("Expected `{source}` to be anything but {expected}, but it was {actual}."),
        gettext_noop("Expected anything but {expected}, but got {actual}."),
    ),
    "Lt": (
        gettext_noop("Expected `{source}` to be less than {expected}, but it was {actual}."),
        gettext_noop("Expected less than {expected}, but got {actual}."),
    ),
    "LtE": (
        gettext_noop("Expected `{source}` to be at most {expected}, but it was {actual}."),
        gettext_noop("Expected at most {expected}, but got {actual}."),
    ),
    "Gt": (
        gettext_noop("Expected `{source}` to be more than {expected}, but it was {actual}."),
        gettext_noop("Expected more than {expected}, but got {actual}."),
    ),
    "GtE": (
        gettext_noop("Expected `{source}` to be at least {expected}, but it was {actual}."),
        gettext_noop("Expected at least {expected}, but got {actual}."),
    ),
    "In": (
        gettext_noop("Expected `{source}` to be in {expected}, but it was {actual}."),
        gettext_noop("Expected in {expected}, but got {actual}."),
    ),
    "NotIn": (
        gettext_noop("Expected `{source}` to be missing from {expected}, but it was {actual}."),
        gettext_noop("Expected missing from {expected}, but got {actual}."),
    ),
    "Contains": (
        gettext_noop("Expected `{source}` to be something with {expected}, but it was {actual}."),
        gettext_noop("Expected something with {expected}, but got {actual}."),
    ),
    "NotContains": (
        gettext_noop(
            "Expected `{source}` to be something without {expected}, but it was {actual}."
        ),
        gettext_noop("Expected something without {expected}, but got {actual}."),
    ),
}
MESSAGES_BY_RELATION |= {"Is": MESSAGES_BY_RELATION["Eq"], "IsNot": MESSAGES_BY_RELATION["NotEq"]}
