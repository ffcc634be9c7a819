"""Tk's color names. The tests compare each one with real Tk."""

from functools import cache

# Each entry is `name=value`, then the values of `name1` to `name4` if they exist. An underscore is
# an optional space. "gray" may also be spelled "grey".
_TABLE = """
alice_blue=f0f8ff antique_white=faebd7/ffefdb/eedfcc/cdc0b0/8b8378 aqua=00ffff
aquamarine=7fffd4/7fffd4/76eec6/66cdaa/458b74 azure=f0ffff/f0ffff/e0eeee/c1cdcd/838b8b beige=f5f5dc
bisque=ffe4c4/ffe4c4/eed5b7/cdb79e/8b7d6b black=000000 blanched_almond=ffebcd
blue=0000ff/0000ff/0000ee/0000cd/00008b blue_violet=8a2be2 brown=a52a2a/ff4040/ee3b3b/cd3333/8b2323
burlywood=deb887/ffd39b/eec591/cdaa7d/8b7355 cadet_blue=5f9ea0/98f5ff/8ee5ee/7ac5cd/53868b
chartreuse=7fff00/7fff00/76ee00/66cd00/458b00 chocolate=d2691e/ff7f24/ee7621/cd661d/8b4513
coral=ff7f50/ff7256/ee6a50/cd5b45/8b3e2f cornflower_blue=6495ed
cornsilk=fff8dc/fff8dc/eee8cd/cdc8b1/8b8878 crimson=dc143c cyan=00ffff/00ffff/00eeee/00cdcd/008b8b
dark_blue=00008b dark_cyan=008b8b dark_goldenrod=b8860b/ffb90f/eead0e/cd950c/8b6508
dark_gray=a9a9a9 dark_green=006400 dark_khaki=bdb76b dark_magenta=8b008b
dark_olive_green=556b2f/caff70/bcee68/a2cd5a/6e8b3d dark_orange=ff8c00/ff7f00/ee7600/cd6600/8b4500
dark_orchid=9932cc/bf3eff/b23aee/9a32cd/68228b dark_red=8b0000 dark_salmon=e9967a
dark_sea_green=8fbc8f/c1ffc1/b4eeb4/9bcd9b/698b69 dark_slate_blue=483d8b
dark_slate_gray=2f4f4f/97ffff/8deeee/79cdcd/528b8b dark_turquoise=00ced1 dark_violet=9400d3
deep_pink=ff1493/ff1493/ee1289/cd1076/8b0a50 deep_sky_blue=00bfff/00bfff/00b2ee/009acd/00688b
dim_gray=696969 dodger_blue=1e90ff/1e90ff/1c86ee/1874cd/104e8b
firebrick=b22222/ff3030/ee2c2c/cd2626/8b1a1a floral_white=fffaf0 forest_green=228b22 fuchsia=ff00ff
gainsboro=dcdcdc ghost_white=f8f8ff gold=ffd700/ffd700/eec900/cdad00/8b7500
goldenrod=daa520/ffc125/eeb422/cd9b1d/8b6914 gray=808080 green=008000/00ff00/00ee00/00cd00/008b00
green_yellow=adff2f honeydew=f0fff0/f0fff0/e0eee0/c1cdc1/838b83
hot_pink=ff69b4/ff6eb4/ee6aa7/cd6090/8b3a62 indian_red=cd5c5c/ff6a6a/ee6363/cd5555/8b3a3a
indigo=4b0082 ivory=fffff0/fffff0/eeeee0/cdcdc1/8b8b83 khaki=f0e68c/fff68f/eee685/cdc673/8b864e
lavender=e6e6fa lavender_blush=fff0f5/fff0f5/eee0e5/cdc1c5/8b8386 lawn_green=7cfc00
lemon_chiffon=fffacd/fffacd/eee9bf/cdc9a5/8b8970 light_blue=add8e6/bfefff/b2dfee/9ac0cd/68838b
light_coral=f08080 light_cyan=e0ffff/e0ffff/d1eeee/b4cdcd/7a8b8b
light_goldenrod=eedd82/ffec8b/eedc82/cdbe70/8b814c light_goldenrod_yellow=fafad2 light_gray=d3d3d3
light_green=90ee90 light_pink=ffb6c1/ffaeb9/eea2ad/cd8c95/8b5f65
light_salmon=ffa07a/ffa07a/ee9572/cd8162/8b5742 light_sea_green=20b2aa
light_sky_blue=87cefa/b0e2ff/a4d3ee/8db6cd/607b8b light_slate_blue=8470ff light_slate_gray=778899
light_steel_blue=b0c4de/cae1ff/bcd2ee/a2b5cd/6e7b8b light_yellow=ffffe0/ffffe0/eeeed1/cdcdb4/8b8b7a
lime=00ff00 lime_green=32cd32 linen=faf0e6 magenta=ff00ff/ff00ff/ee00ee/cd00cd/8b008b
maroon=800000/ff34b3/ee30a7/cd2990/8b1c62 medium_aquamarine=66cdaa medium_blue=0000cd
medium_orchid=ba55d3/e066ff/d15fee/b452cd/7a378b medium_purple=9370db/ab82ff/9f79ee/8968cd/5d478b
medium_sea_green=3cb371 medium_slate_blue=7b68ee medium_spring_green=00fa9a medium_turquoise=48d1cc
medium_violet_red=c71585 midnight_blue=191970 mint_cream=f5fffa
misty_rose=ffe4e1/ffe4e1/eed5d2/cdb7b5/8b7d7b moccasin=ffe4b5
navajo_white=ffdead/ffdead/eecfa1/cdb38b/8b795e navy=000080 navy_blue=000080 old_lace=fdf5e6
olive=808000 olive_drab=6b8e23/c0ff3e/b3ee3a/9acd32/698b22
orange=ffa500/ffa500/ee9a00/cd8500/8b5a00 orange_red=ff4500/ff4500/ee4000/cd3700/8b2500
orchid=da70d6/ff83fa/ee7ae9/cd69c9/8b4789 pale_goldenrod=eee8aa
pale_green=98fb98/9aff9a/90ee90/7ccd7c/548b54 pale_turquoise=afeeee/bbffff/aeeeee/96cdcd/668b8b
pale_violet_red=db7093/ff82ab/ee799f/cd6889/8b475d papaya_whip=ffefd5
peach_puff=ffdab9/ffdab9/eecbad/cdaf95/8b7765 peru=cd853f pink=ffc0cb/ffb5c5/eea9b8/cd919e/8b636c
plum=dda0dd/ffbbff/eeaeee/cd96cd/8b668b powder_blue=b0e0e6
purple=800080/9b30ff/912cee/7d26cd/551a8b rebecca_purple=663399
red=ff0000/ff0000/ee0000/cd0000/8b0000 rosy_brown=bc8f8f/ffc1c1/eeb4b4/cd9b9b/8b6969
royal_blue=4169e1/4876ff/436eee/3a5fcd/27408b saddle_brown=8b4513
salmon=fa8072/ff8c69/ee8262/cd7054/8b4c39 sandy_brown=f4a460
sea_green=2e8b57/54ff9f/4eee94/43cd80/2e8b57 seashell=fff5ee/fff5ee/eee5de/cdc5bf/8b8682
sienna=a0522d/ff8247/ee7942/cd6839/8b4726 silver=c0c0c0 sky_blue=87ceeb/87ceff/7ec0ee/6ca6cd/4a708b
slate_blue=6a5acd/836fff/7a67ee/6959cd/473c8b slate_gray=708090/c6e2ff/b9d3ee/9fb6cd/6c7b8b
snow=fffafa/fffafa/eee9e9/cdc9c9/8b8989 spring_green=00ff7f/00ff7f/00ee76/00cd66/008b45
steel_blue=4682b4/63b8ff/5cacee/4f94cd/36648b tan=d2b48c/ffa54f/ee9a49/cd853f/8b5a2b teal=008080
thistle=d8bfd8/ffe1ff/eed2ee/cdb5cd/8b7b8b tomato=ff6347/ff6347/ee5c42/cd4f39/8b3626
turquoise=40e0d0/00f5ff/00e5ee/00c5cd/00868b violet=ee82ee
violet_red=d02090/ff3e96/ee3a8c/cd3278/8b2252 web_gray=808080 web_green=008000 web_maroon=800000
web_purple=800080 wheat=f5deb3/ffe7ba/eed8ae/cdba96/8b7e66 white=ffffff white_smoke=f5f5f5
x11_gray=bebebe x11_green=00ff00 x11_maroon=b03060 x11_purple=a020f0
yellow=ffff00/ffff00/eeee00/cdcd00/8b8b00 yellow_green=9acd32
"""

# Tk defines these on Windows only, where programs use them to restore a default color.
_WINDOWS_TABLE = """
buttonface=d9d9d9 buttontext=000000 buttonhighlight=ffffff buttonshadow=a0a0a0 window=ffffff
windowtext=000000 windowframe=646464 highlight=0078d7 highlighttext=ffffff disabledtext=6d6d6d
graytext=6d6d6d menu=d9d9d9 menutext=000000 scrollbar=c8c8c8
"""


@cache
def get_color_table() -> dict[str, str]:
    """Map each lowercase name to six hexadecimal digits."""
    table = {f"gray{percent}": f"{int(percent * 2.55 + 0.5):02x}" * 3 for percent in range(101)}
    shades: dict[str, str] = {}
    for entry in _TABLE.split():
        name, _, values = entry.partition("=")
        value, *shade_values = values.split("/")
        joined_name = name.replace("_", "")
        table[joined_name] = table[name.replace("_", " ")] = value
        shades |= {f"{joined_name}{index}": each for index, each in enumerate(shade_values, 1)}
    table |= {name.replace("gray", "grey"): value for name, value in table.items()}
    return table | shades | dict(f"system{entry}".split("=") for entry in _WINDOWS_TABLE.split())
