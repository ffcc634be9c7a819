from pathlib import Path
from typing import Annotated

import typer

from framelab.builder.bundle import load_bundle
from framelab.builder.course import find_default_directory, load_course_language
from framelab.builder.files import ASSET_PREFIX, Files
from framelab.builder.output import OutputDirectory
from framelab.builder.packages import WheelCache
from framelab.builder.site import assemble_site
from framelab.builder.site_packages import resolve_site_wheels
from framelab.cli.common import Labs, format_count, require_course
from framelab.cli.options import Verbose

HOSTING_FILES: Files = {
    # Without this file, GitHub Pages leaves out those whose names start with an underscore.
    ".nojekyll": b"",
    # Disables git's line-ending conversion. The root's .gitattributes is left to the author.
    f"{ASSET_PREFIX}.gitattributes": b"* -text\n",
}


def build_site(
    labs: Labs = None,
    output_directory: Annotated[
        Path, typer.Option("--output", "-o", help="A new or empty folder, or an earlier build.")
    ] = Path("dist"),
    _verbose: Verbose = False,
) -> None:
    """Write the labs as a static site, for any web host."""
    course = require_course(labs or find_default_directory())
    destination = OutputDirectory(output_directory, "site")
    bundle = load_bundle()
    wheels = resolve_site_wheels(WheelCache(bundle), course)
    course.raise_errors()
    site = assemble_site(course, bundle, wheels, language=load_course_language(course.settings))
    destination.write_files(site.files | HOSTING_FILES)
    print(f"Built {format_count(len(course.labs), 'lab')} in {output_directory}")
