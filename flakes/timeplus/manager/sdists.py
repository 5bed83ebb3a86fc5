"""Lets Python packages be built from source without a network.

sdists.py fetch LOCK NAME...  downloads the named packages' archives to /dist and runs none of their code.
                              It splits LOCK into /tmp/sources.txt (those packages) and /tmp/wheels.txt.
sdists.py requires [FOLDER]   prints what the project in FOLDER, or else each archive, needs to be built.
"""

import html
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from pip._vendor import requests
from pip._vendor.packaging.utils import canonicalize_name, parse_sdist_filename
from pip._vendor.packaging.version import Version
from pip._internal.models.index import PyPI

DIST = Path("/dist")
INDEX = urlsplit((os.environ.get("PIP_INDEX_URL") or PyPI.simple_url).rstrip("/") + "/")
HOST = INDEX.netloc.rpartition("@")[2]


def get(url: str) -> requests.Response:
    """The login is sent only to the index's own host, and never in the URL, which errors quote."""
    login = None
    if INDEX.username and urlsplit(url).netloc == HOST:
        login = (unquote(INDEX.username), unquote(INDEX.password or ""))
    verify = os.environ.get("PIP_CERT") or True
    response = requests.get(url, auth=login, headers={"Accept": "text/html"}, verify=verify, timeout=60)
    response.raise_for_status()
    return response


def download(name: str, version: Version) -> None:
    """pip would run the package's setup.py to download it. uv checks the hash when it builds."""
    page = get(urljoin(INDEX._replace(netloc=HOST).geturl(), name + "/"))
    for link in re.findall(r"""href=["']([^"'#]+)""", page.text):
        url = urljoin(page.url, html.unescape(link))
        filename = Path(unquote(urlsplit(url).path)).name
        try:
            if parse_sdist_filename(filename) != (name, version):
                continue
        except ValueError:
            continue
        (DIST / filename).write_bytes(get(url).content)
        return
    sys.exit(f"the index has no source archive of {name} {version}; remove it from build.install_scripts")


def fetch(lock: str, *names: str) -> None:
    DIST.mkdir(exist_ok=True)
    wanted = {canonicalize_name(name) for name in names}
    with open("/tmp/sources.txt", "w") as sources, open("/tmp/wheels.txt", "w") as wheels:
        for entry in Path(lock).read_text().replace("\\\n", " ").splitlines():
            pin = re.match(r"([\w.-]+)(?:\[.*?\])?==([^\s;]+)", entry)
            from_source = pin and canonicalize_name(pin[1]) in wanted
            if from_source:
                download(canonicalize_name(pin[1]), Version(pin[2]))
            print(entry, file=sources if from_source else wheels)


# Runs beside the declared tools, and asks the build backend what else it needs (PEP 517 and 660).
ASK = """
import pkgutil, sys
backend, hook, answer, *sys.path[:0] = sys.argv[1:]
needs = getattr(pkgutil.resolve_name(backend), hook, list)()
open(answer, "w").write("\\n".join(needs))
"""


def print_requirements(project: Path, hook: str) -> None:
    file = project / "pyproject.toml"
    system = tomllib.loads(file.read_text()).get("build-system", {}) if file.exists() else {}
    declared = system.get("requires", ["setuptools"])
    with tempfile.NamedTemporaryFile("r") as answer:
        command = ["uv", "run", "--quiet", "--isolated", "--no-project", *(f"--with={tool}" for tool in declared)]
        command += ["python", "-c", ASK, system.get("build-backend", "setuptools.build_meta:__legacy__"), hook, answer.name]
        # A backend that fails here fails in the build too, which reports the cause.
        subprocess.run(command + system.get("backend-path", []), cwd=project, stdout=sys.stderr, check=False)
        print(*declared, answer.read(), sep="\n")


def requires(folder: str = "") -> None:
    if folder:
        print_requirements(Path(folder), "get_requires_for_build_editable")
        return
    for archive in sorted(DIST.iterdir()):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.unpack_archive(archive, scratch)
            print_requirements(next(path for path in Path(scratch).iterdir() if path.is_dir()), "get_requires_for_build_wheel")


{"fetch": fetch, "requires": requires}[sys.argv[1]](*sys.argv[2:])
