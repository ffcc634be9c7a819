"""Converts between X11's key names, characters, and the DOM's `key` and `code`."""

import string

_ASCII_PUNCTUATION_NAMES = """exclam quotedbl numbersign dollar percent ampersand apostrophe
    parenleft parenright asterisk plus comma minus period slash colon semicolon less equal greater
    question at bracketleft backslash bracketright asciicircum underscore grave braceleft bar
    braceright asciitilde"""
# In order of code point, from U+00A0.
_LATIN_1_NAMES = """nobreakspace exclamdown cent sterling currency yen brokenbar section diaeresis
    copyright ordfeminine guillemotleft notsign hyphen registered macron degree plusminus
    twosuperior threesuperior acute mu paragraph periodcentered cedilla onesuperior masculine
    guillemotright onequarter onehalf threequarters questiondown Agrave Aacute Acircumflex Atilde
    Adiaeresis Aring AE Ccedilla Egrave Eacute Ecircumflex Ediaeresis Igrave Iacute Icircumflex
    Idiaeresis ETH Ntilde Ograve Oacute Ocircumflex Otilde Odiaeresis multiply Oslash Ugrave Uacute
    Ucircumflex Udiaeresis Yacute THORN ssharp agrave aacute acircumflex atilde adiaeresis aring ae
    ccedilla egrave eacute ecircumflex ediaeresis igrave iacute icircumflex idiaeresis eth ntilde
    ograve oacute ocircumflex otilde odiaeresis division oslash ugrave uacute ucircumflex
    udiaeresis yacute thorn ydiaeresis"""
_KEYSYMS_BY_CHARACTER = {
    " ": "space",
    **{character: character for character in string.ascii_letters + string.digits},
    **dict(zip(string.punctuation, _ASCII_PUNCTUATION_NAMES.split(), strict=True)),
    **dict(zip(map(chr, range(0xA0, 0x100)), _LATIN_1_NAMES.split(), strict=True)),
}
# By keysym: the DOM's `key`, and X11's number.
_NAMED_KEYS = {
    "BackSpace": ("Backspace", 0xFF08),
    "Tab": ("Tab", 0xFF09),
    "Clear": ("Clear", 0xFF0B),
    "Return": ("Enter", 0xFF0D),
    "Pause": ("Pause", 0xFF13),
    "Scroll_Lock": ("ScrollLock", 0xFF14),
    "Escape": ("Escape", 0xFF1B),
    "Home": ("Home", 0xFF50),
    "Left": ("ArrowLeft", 0xFF51),
    "Up": ("ArrowUp", 0xFF52),
    "Right": ("ArrowRight", 0xFF53),
    "Down": ("ArrowDown", 0xFF54),
    "Prior": ("PageUp", 0xFF55),
    "Next": ("PageDown", 0xFF56),
    "End": ("End", 0xFF57),
    "Print": ("PrintScreen", 0xFF61),
    "Insert": ("Insert", 0xFF63),
    "Menu": ("ContextMenu", 0xFF67),
    "Num_Lock": ("NumLock", 0xFF7F),
    "Shift_L": ("Shift", 0xFFE1),
    "Control_L": ("Control", 0xFFE3),
    "Caps_Lock": ("CapsLock", 0xFFE5),
    "Alt_L": ("Alt", 0xFFE9),
    "Super_L": ("Meta", 0xFFEB),
    "Delete": ("Delete", 0xFFFF),
    **{f"F{number}": (f"F{number}", 0xFFBD + number) for number in range(1, 25)},
}
_KEYSYMS_BY_KEY = {key: keysym for keysym, (key, _) in _NAMED_KEYS.items()}
_CHARACTERS_BY_KEYSYM = {
    **{keysym: character for character, keysym in _KEYSYMS_BY_CHARACTER.items()},
    **{"BackSpace": "\b", "Tab": "\t", "Return": "\r", "Escape": "\x1b", "Delete": "\x7f"},
}
_SYNONYMS = {
    "Page_Up": "Prior",
    "Page_Down": "Next",
    "quoteleft": "grave",
    "quoteright": "apostrophe",
}
MODIFIER_KEYSYMS = frozenset(
    [f"{name}_{side}" for name in ("Shift", "Control", "Alt", "Meta", "Super") for side in "LR"]
)
# Valid in a binding, but never sent: as on Windows, the keypad sends the ordinary keysyms.
_UNSENT_KEYSYMS = """KP_0 KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 KP_8 KP_9 KP_Add KP_Subtract
    KP_Multiply KP_Divide KP_Decimal KP_Separator KP_Equal KP_Enter KP_Space KP_Left KP_Right KP_Up
    KP_Down KP_Home KP_End KP_Prior KP_Next KP_Begin KP_Insert KP_Delete ISO_Left_Tab Linefeed
    Cancel Break Help Select Execute Undo Redo Find Begin Win_L Win_R App"""
_KEYSYMS = {*_CHARACTERS_BY_KEYSYM, *_NAMED_KEYS, *MODIFIER_KEYSYMS, *_UNSENT_KEYSYMS.split()}


def normalize_keysym(name: str) -> str | None:
    """Return the keysym that events carry for `name`, or None if `name` is no keysym."""
    if len(name) == 1 and not name.isascii():
        return get_character_keysym(name)
    return name if name in _KEYSYMS else _SYNONYMS.get(name)


def get_character_keysym(character: str) -> str:
    return _KEYSYMS_BY_CHARACTER.get(character, character)


def get_dom_keysym(key: str, code: str) -> str:
    if len(key) == 1:
        return get_character_keysym(key)
    keysym = _KEYSYMS_BY_KEY.get(key, "??")
    return keysym.replace("_L", "_R") if code.endswith("Right") else keysym


def get_character(keysym: str) -> str:
    return _CHARACTERS_BY_KEYSYM.get(keysym, keysym if len(keysym) == 1 else "")


def get_keysym_number(keysym: str) -> int:
    if keysym in _NAMED_KEYS:
        return _NAMED_KEYS[keysym][1]
    if (left_keysym := keysym.replace("_R", "_L")) in _NAMED_KEYS:
        return _NAMED_KEYS[left_keysym][1] + 1
    return ord(get_character(keysym) or "\0")
