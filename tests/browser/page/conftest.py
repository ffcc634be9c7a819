import pytest

from pages.sample import SAMPLE


@pytest.fixture(scope="session")
def sample_site_directory(write_labs, build_site):
    return build_site(write_labs({"squares.md": SAMPLE}))


@pytest.fixture(scope="session")
def site_url(sample_site_directory, serve_directory):
    return serve_directory(sample_site_directory)


@pytest.fixture
def sample_lab(lab, site_url):
    """The sample lab, on its first step."""
    return lab.open(f"{site_url}squares/")
