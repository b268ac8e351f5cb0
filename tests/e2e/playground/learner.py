"""The playground's page, as a learner uses it."""

import base64
import io
import json
import textwrap
import zipfile
from functools import cache

from playwright.sync_api import expect

from bee_web.cli.playground import build_playground
from tests.e2e.game_page import WatchedPage

PATIENCE = 60_000
EMPTY_GAME = "import bee_web as bee\ngame = bee.Engine(200, 150)\ngame.run()\n"
NO_PYTHON = """{
    const fetchReally = fetch;
    window.fetch = (url) => url.startsWith("runtime/") ? new Promise(() => {}) : fetchReally(url);
}"""
site = cache(build_playground)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(f"g/{path}", content)
    return buffer.getvalue()


def link_to(files, name="Gift", version=1):
    """A fragment written from the format's description, not by the playground's code."""
    packed = base64.urlsafe_b64encode(zipped(files)).decode().rstrip("=")
    return f"share={version}&name={name}&zip={packed}"


def arrive(opener, fragment="", init_script=None, **options):
    """A learner with a new browser profile. The site is in a subfolder, as on many hosts."""
    server = opener.serve({f"class/7b/{path}": content for path, content in site().items()})
    learner = opener.page(Learner, **{"viewport": (1366, 768), **options})
    learner.page.context.set_default_timeout(PATIENCE)
    learner.server, learner.url = server, f"{server.url}class/7b/"
    if init_script:
        learner.page.add_init_script(init_script)
    learner.page.goto(f"{learner.url}#{fragment}")
    return learner


def start(opener, fragment="", script="", **options):
    """``arrive``, for a test that needs no game: Python is kept from loading."""
    learner = arrive(opener, fragment, NO_PYTHON + script, **options)
    learner.page.context.add_init_script(NO_PYTHON)
    learner.page.locator("#file-list li").first.wait_for()
    return learner


class Learner(WatchedPage):
    url = server = None

    def see(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE)

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def go(self, fragment):
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)

    def new_tab(self, url):
        other = Learner(self.page.context.new_page())
        other.page.goto(url)
        return other

    def begin(self, name, files=()):
        """Open a stored project of its own, whose ``main.py`` holds its name."""
        self.go(link_to({"main.py": f"# {name}", **dict(files)}, name=name))
        # The stored project that is being left may have the same name.
        expect(self.page.locator("#saved")).to_be_empty(timeout=PATIENCE)
        self.see(".cm-content", f"# {name}")
        self.page.keyboard.press("Control+S")
        self.see("#saved", "Saved")

    def rename(self, name):
        self.page.get_by_label("Project name").fill(name)

    def see_name(self, name):
        expect(self.page.get_by_label("Project name")).to_have_value(name, timeout=PATIENCE)

    def see_files(self, *names):
        expect(self.page.locator(".file")).to_have_text(names, timeout=PATIENCE)

    def open_file(self, name):
        self.page.locator("#file-list").get_by_role("button", name=name, exact=True).click()

    def write(self, code):
        """Replace the open file's text, as a paste does."""
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(textwrap.dedent(code).lstrip("\n"))

    def run(self, code=None, outcome="Running"):
        if code is not None:
            self.write(code)
        self.page.evaluate("document.getElementById('state').textContent = ''")
        self.page.keyboard.press("Control+Enter")
        self.see("#state", outcome)

    def ask(self, code):
        """What the console answers to an expression that gives JSON values."""
        self.press("Clear the console")
        prompt = self.page.get_by_label("Python to run in the game")
        prompt.fill(f"print('answer', __import__('json').dumps({code}))")
        prompt.press("Enter")
        answer = self.page.locator(".line.out:has-text('answer'), .line.err").first.inner_text()
        assert answer.startswith("answer "), answer
        return json.loads(answer.removeprefix("answer "))

    def drop(self, files):
        transfer = self.page.evaluate_handle(
            """files => {
                const transfer = new DataTransfer();
                for (const [name, bytes] of files)
                    transfer.items.add(new File([new Uint8Array(bytes)], name));
                return transfer;
            }""",
            [[name, list(content)] for name, content in files.items()],
        )
        self.page.dispatch_event("main", "dragenter", {"dataTransfer": transfer})
        self.page.dispatch_event("#drop-cover", "drop", {"dataTransfer": transfer})

    def upload(self, name, content):
        self.page.set_input_files("#picker", {"name": name, "mimeType": "a/b", "buffer": content})

    def download(self, choice):
        self.press("Download")
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=choice).click()
        self.page.keyboard.press("Escape")
        return started.value.path().read_bytes()

    def projects(self):
        self.press("Projects")
        self.page.get_by_role("dialog", name="My projects").wait_for()
        names = self.page.locator(".projects b").all_inner_texts()
        self.page.keyboard.press("Escape")
        return sorted(names)

    @property
    def frame(self):
        return self.page.locator("#frame iframe").element_handle().content_frame()
