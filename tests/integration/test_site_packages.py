from zipfile import ZipFile

from framelab.builder.site_packages import add_site_packages, list_import_names

ENVIRONMENT = {"sys_platform": "emscripten"}


def create_wheel(directory, name, version, paths, requirements=()):
    path = directory / f"{name}-{version}-py3-none-any.whl"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    metadata += "".join(f"Requires-Dist: {requirement}\n" for requirement in requirements)
    with ZipFile(path, "w") as archive:
        archive.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
        for member in paths:
            archive.writestr(member, "")
    return path


def test_import_names_come_from_the_wheels_modules_and_not_its_name(tmp_path):
    paths = [
        "PIL/Image.pyc",
        "six.py",
        "_fast.cpython-314-wasm32.so",
        "pillow.libs/z.so",
        "a/b.txt",
    ]
    assert list_import_names(create_wheel(tmp_path, "pillow", "1", paths)) == [
        "PIL",
        "_fast",
        "six",
    ]


def test_each_package_lists_only_its_own_wheels_in_the_first_labs_version(tmp_path):
    installer = create_wheel(tmp_path, "micropip", "1", ["micropip/__init__.py"])
    old_base, new_base = (create_wheel(tmp_path, "base", number, ["base.py"]) for number in "12")
    plot = create_wheel(
        tmp_path, "plot", "1", ["plot.py"], ["base", 'win; sys_platform == "win32"']
    )
    conflicting = create_wheel(tmp_path, "conflicting", "1", ["conflicting.py"], ["base>=2"])
    wheels_by_lab = [[], [old_base, installer], [new_base, conflicting, installer, plot]]
    files = {}
    packages = add_site_packages(files, wheels_by_lab, ENVIRONMENT)
    assert [
        (package["importNames"], [wheel["name"] for wheel in package["wheels"]])
        for package in packages
    ] == [
        (["base"], [old_base.name, installer.name]),
        (["plot"], [old_base.name, installer.name, plot.name]),
    ]
    assert set(files.values()) == {old_base, installer, plot}
