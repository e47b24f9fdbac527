"""The clgauge program from outside: its command line, the keyboard, drag and drop, and AT-SPI."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
import pyatspi
from gi.repository import Gdk, GdkPixbuf, Gio, GLib, Gtk

GUI = os.environ["CLGAUGE_GUI"]
PAGES = ["Overview", "Capabilities", "Benchmarks", "History"]
LONG_RUN_SECONDS = 15
DUMP = """Platform #0: Example Platform
 `-- Device #0: Example GPU
"""
CONTROLS = {"push button", "toggle button", "radio button", "check box", "combo box", "text", "spin button",
            "table", "tree table", "drawing area"}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("a condition never came true")
        GLib.timeout_add(50, Gtk.main_quit)
        Gtk.main()
    return found


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.strip()


def showing(node):
    """The visible widgets at and below a node, without the cells of tables."""
    yield node
    if "table" not in node.getRoleName():
        for child in node:
            if child and child.getState().contains(pyatspi.STATE_SHOWING):
                yield from showing(child)


def has_name(node):
    return node.name or any(relation.getRelationType() == pyatspi.RELATION_LABELLED_BY
                            for relation in node.getRelationSet())


class Service:
    """Stands in for one of the desktop's services on the test's own session bus, and notes each call."""

    def __init__(self, name, **methods):
        self.calls, self.methods = {}, methods
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        members = "".join(
            f"<method name='{method}'>" + "".join(f"<arg type='{kind}'/>" for kind in takes.split())
            + "<arg type='u' direction='out'/>" * gives + "</method>" for method, (takes, gives) in methods.items())
        node = Gio.DBusNodeInfo.new_for_xml(f"<node><interface name='{name}'>{members}</interface></node>")
        self.object = self.bus.register_object("/" + name.replace(".", "/"), node.interfaces[0], self.answer)
        owned = []
        self.name = Gio.bus_own_name_on_connection(self.bus, name, 0, lambda *_: owned.append(name), None)
        wait_for(lambda: owned)

    def answer(self, bus, sender, path, interface, method, arguments, invocation):
        self.calls[method] = arguments.unpack()
        invocation.return_value(GLib.Variant("(u)", (7,)) if self.methods[method][1] else None)

    def close(self):
        Gio.bus_unown_name(self.name)
        self.bus.unregister_object(self.object)


class Window:
    def __init__(self, environment, *arguments):
        self.process = subprocess.Popen([GUI, *arguments], env=environment | {"CLGAUGE_TRACE": "1"},
                                        stderr=subprocess.PIPE, text=True)
        assert any(line.startswith("trace filled") for line in self.process.stderr), "it ended unfilled"
        self.id = xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.root = wait_for(lambda: next((application for application in pyatspi.Registry.getDesktop(0)
                                           if application and application.get_process_id() == self.process.pid),
                                          None))

    def press(self, *keys):
        xdotool("windowfocus", "--sync", self.id, "key", *keys)

    def find(self, text, state=pyatspi.STATE_SHOWING):
        return next((node for node in showing(self.root)
                     if text in node.name and node.getState().contains(state)), None)

    def quit(self):
        self.press("ctrl+q")
        return self.process.wait(120)


class Desktop(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.environment = os.environ | {
            "XDG_DATA_HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder),
            "GSETTINGS_BACKEND": "keyfile", "OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd",
            "G_DEBUG": "fatal-criticals"}
        self.picture = str(self.folder / "window.png")

    def start(self, *arguments):
        window = Window(self.environment, *arguments)
        self.addCleanup(window.process.communicate)
        self.addCleanup(window.process.terminate)
        return window

    def run_gui(self, *arguments, text="", **variables):
        return subprocess.run([GUI, *arguments], env=self.environment | variables, input=text, text=True,
                              capture_output=True, timeout=240)

    def screenshot(self, *arguments, **options):
        done = self.run_gui("--screenshot", self.picture, *arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        picture = GdkPixbuf.Pixbuf.new_from_file(self.picture)
        self.assertGreater(len(set(picture.get_pixels())), 100, "it is blank")
        return picture

    def test_screenshots_work_beside_a_running_window(self):
        self.start()
        pictures = {self.screenshot("--page", page.lower()).get_pixels() for page in PAGES}
        self.assertEqual(len(pictures), len(PAGES))

    def test_screenshots_follow_the_theme_and_the_scale(self):
        light, dark = self.screenshot(), self.screenshot(GTK_THEME="Adwaita:dark")
        self.assertGreater(sum(light.get_pixels()), 1.5 * sum(dark.get_pixels()))
        self.assertGreater(self.screenshot(GDK_SCALE="2").get_width(), 1.2 * light.get_width())

    def test_standard_input_is_opened(self):
        self.screenshot("-", text=DUMP)
        self.assertEqual(self.run_gui("-", "--screenshot", self.picture, text="Milk\n").returncode, 2)

    def test_mistakes_are_named(self):
        for arguments, variables, status, word in [
                (["--page", "nowhere"], {}, 2, "overview"),
                (["--screenshot", str(self.folder / "no/such.png")], {}, 1, "such.png"),
                ([], {"DISPLAY": ""}, 1, "clgauge-cli")]:
            done = self.run_gui(*arguments, **variables)
            self.assertEqual(done.returncode, status, done.stderr)
            self.assertIn(word, done.stderr)

    def test_size_and_page_are_remembered(self):
        window = self.start()
        xdotool("windowsize", "--sync", window.id, 1111, 633)
        window.press("alt+4")
        self.assertEqual(window.quit(), 0)
        window = self.start()
        self.assertIn("1111x633", xdotool("getwindowgeometry", window.id))
        self.assertTrue(window.find("History", pyatspi.STATE_CHECKED))

    def test_every_control_has_a_name(self):
        window = self.start()
        for number, page in enumerate(PAGES, 1):
            window.press(f"alt+{number}")
            wait_for(lambda: window.find(page, pyatspi.STATE_CHECKED))
            controls = [node for node in showing(window.root) if node.getRoleName() in CONTROLS]
            self.assertGreater(len(controls), 10)
            self.assertEqual([node.getRoleName() for node in controls if not has_name(node)], [], page)

    def test_the_keyboard_is_enough(self):
        window = self.start()
        window.press("F9", "Down", "Down")
        wait_for(lambda: window.find("Compute units"))
        window.press("ctrl+f", "z", "z", "z", "z")
        wait_for(lambda: window.find("Nothing Found"))
        window.press("ctrl+r")
        wait_for(lambda: window.find("Cancel"))
        window.press("ctrl+period")
        wait_for(lambda: not window.find("Cancel"))
        window.press("ctrl+question")
        wait_for(lambda: window.find("Switch pages"))

    def test_a_dropped_file_is_opened(self):
        path = self.folder / "their dump.txt"
        path.write_text(DUMP)
        window = self.start()
        source = Gtk.Button()
        holder = Gtk.Window(type=Gtk.WindowType.POPUP, default_width=60, default_height=60, child=source)
        self.addCleanup(holder.destroy)
        source.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
        source.drag_source_add_uri_targets()
        source.connect("drag-data-get", lambda widget, context, data, *rest: data.set_uris([path.as_uri()]))
        contexts, heights = [], itertools.cycle([390, 400])
        source.connect("drag-begin", lambda widget, context: contexts.append(context))
        holder.move(1200, 900)
        holder.show_all()
        holder.get_display().sync()
        xdotool("mousemove", 1230, 930, "mousedown", 1)
        wait_for(lambda: xdotool("mousemove_relative", "--", -3, -3) or contexts)
        wait_for(lambda: xdotool("mousemove", 600, next(heights)) or contexts[0].get_selected_action())
        xdotool("mouseup", 1)
        wait_for(lambda: window.find("their dump.txt"))

    def test_a_long_run_holds_off_suspend_and_notifies(self):
        session = Service("org.gnome.SessionManager", Inhibit=("s u s u", True), Uninhibit=("u", False))
        notices = Service("org.freedesktop.Notifications", Notify=("s u s s s as a{sv} i", True))
        self.addCleanup(session.close)
        self.addCleanup(notices.close)
        window = self.start()
        window.press("ctrl+r")
        self.assertEqual(wait_for(lambda: session.calls.get("Inhibit"))[3], Gtk.ApplicationInhibitFlags.SUSPEND)
        elsewhere = self.start()
        elsewhere.press("F9")
        window.process.send_signal(signal.SIGSTOP)
        time.sleep(LONG_RUN_SECONDS)
        window.process.send_signal(signal.SIGCONT)
        self.assertIn("has ended", wait_for(lambda: notices.calls.get("Notify"))[3])
        self.assertEqual(wait_for(lambda: session.calls.get("Uninhibit")), (7,))

    def test_it_fits_a_small_screen(self):
        for page in PAGES:
            subprocess.run(["xvfb-run", "-a", "-s", "-screen 0 1024x600x24", GUI, "--page", page.lower(),
                            "--screenshot", self.picture], env=self.environment | {"NO_AT_BRIDGE": "1"}, check=True)
            picture = GdkPixbuf.Pixbuf.new_from_file(self.picture)
            self.assertLessEqual(picture.get_width(), 1024, page)
            self.assertLessEqual(picture.get_height(), 600, page)

    def test_at_rest_it_holds_no_driver(self):
        window = self.start()
        self.assertNotRegex(Path(f"/proc/{window.process.pid}/maps").read_text(), "libOpenCL|libpocl")
        self.assertEqual(subprocess.run(["pgrep", "-P", str(window.process.pid)]).returncode, 1)
        window.process.send_signal(signal.SIGINT)
        self.assertRegex(window.process.stderr.read(), r"trace longest-stall \d+\ntrace peak-rss \d+")


if __name__ == "__main__":
    unittest.main()
