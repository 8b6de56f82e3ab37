/** The heading in docs/migration.md that explains why the two tools differ on a script. */
type Differs = string;

const CHAT = 'open_app("Messages"); tap_text("Sam"); tap_text("Message")\n';
const attempt = (call: string, kind: string) => `try: ${call}\nexcept ${kind}: print("caught")`;

export const SCRIPTS: Record<string, string | [string, Differs]> = {
  'the main job': `# task: tell Sam I am on my way\n${CHAT}type_text("On my way"); tap_ui("Send")\nprint(wait_for_text("Delivered"))`,
  'a new note':
    'open_app("Notes")\ntap_text("New Note")\ntype_text("hello from the harness")\nprint([o["text"] for o in ocr()][:10])',
  'the first labels of Settings':
    '# task: a\n# step: b\nopen_app("Settings")\nprint([o["text"] for o in screen()][:10])',
  'ensure, open, settle, read':
    'ensure_device()\nopen_app("Notes")\nwait_stable()\nprint([o["text"] for o in screen()][:12])',
  'open, wait for the app, tap by id':
    'app = open_app("contacts"); print(wait_for_app(app))\nprint(tap_ui("search")["class"])',
  'whole boxes': 'open_app("Notes"); print(screen())',
  'whole nodes': 'open_app("Notes"); print(ui())',
  'a confidence above every box': ['print(screen(min_confidence=1.1))', 'Small differences'],
  find_text:
    'print(find_text("SETT"), find_text("sett", exact=True), find_text("settings", True), len(find_text("")) == len(screen()))',
  find_nodes:
    'open_app("Settings"); all = find_nodes()\nprint(len(all), find_nodes("wi-fi"), len(find_nodes(clickable_only=True, nodes=all)))',
  'tap_text by index': 'print(tap_text("s", index=-1)["text"]); wait_stable()',
  tap_node: 'print(tap_node(find_nodes("Settings")[0])); wait_stable()',
  'tap by coordinates':
    'box = find_text("Notes")[0]; print(tap(box["x"], box["y"])); wait_stable(); print(current_app())',
  tap_icon: 'print(tap_icon("Settings")["text"]); wait_stable(); print(current_app())',
  'points in a screenshot': [
    'box = find_text("Notes")[0]\nprint(image_point(10, 20, (540, 1200)), tap_image_point(box["x"] // 2, box["y"] // 2, image_size=(540, 1200))); wait_stable()',
    'More phones can do more',
  ],
  long_press: 'open_app("Contacts"); print(long_press(540, 2330, duration=0.6))',
  drag: 'open_app("Contacts"); print(drag(540, 1800, 540, 900, duration=1.5), bool(wait_stable()), find_text("Aaron Adams"))',
  swipe:
    'open_app("Contacts"); print(swipe("up", 0.3, at=(540, 1400))); wait_stable(); print(find_text("Aaron Adams"))',
  'scroll down and up':
    'open_app("Contacts"); print(scroll(), find_text("Aaron Adams")); scroll("up", 0.6, at={"x": 540, "y": 1200}); print(find_text("Aaron Adams"))',
  scroll_screen:
    'open_app("Contacts"); r = scroll_screen(); print(sorted(r), type(r["before"]), "Aaron Adams" in r["before"] - r["after"])',
  scroll_until:
    'open_app("Contacts"); print(scroll_until(lambda bs: next((b["text"] for b in bs if b["text"].startswith("B") and " " in b["text"]), None)))',
  'scroll_until at the end': 'open_app("Notes"); print(scroll_until(lambda boxes: []))',
  scroll_collect: 'open_app("Settings"); r = scroll_collect(key=str.lower); print(r["items"], r["stop"])',
  'scroll_collect with callbacks':
    'open_app("Contacts"); r = scroll_collect(lambda bs: [(b["text"][0],) for b in bs if " " in b["text"]], max_scrolls=1, on_progress=lambda n, *_: print(n)); print(r)',
  'typing appends': `${CHAT}type_text("a b"); type_text(" it's \\"$HOME\\" & more"); press("backspace"); print(press("SPACE"))`,
  'Enter in a search':
    'open_app("Contacts"); tap_text("Search"); type_text("sam\\n"); print([b["text"] for b in find_text("sam")])',
  'home, back and recents':
    'open_app("Settings"); tap_text("Wi-Fi"); print(back(), current_app(), home(), current_app(), app_switcher())',
  'apps by name and by id':
    'print(open_app("messages"), open_app("com.android.settings"), list_apps(), len(list_apps(include_system=True)))',
  'waits that time out':
    'print(wait_for_text("absent", timeout=0), wait_for_app("no.such", timeout=0.1), wait_stable(settle=1), wait(0.01))',
  'the connection':
    'print(connection_state(), ensure_device(), ensure_mirroring() == find_window(), activate(), "device" in connection_detail())',
  focus: 'before = focus_probe(); print(before, interruption(before, focus_probe()))',
  screenshot: 'path = screenshot("shot.png"); print(open(path, "rb").read(4), os.path.basename(path))',
  shell: 'print(repr(shell("echo hi")), shell("echo hi", binary=True), shell("getprop ro.product.model").strip())',
  'input through the shell':
    'b = find_text("Settings")[0]; shell(f"input tap {b[\'x\']} {b[\'y\']}"); wait_stable(); shell("input keyevent KEYCODE_BACK")',
  'raw ops':
    'send("apps.launch", name="Notes"); wait_stable(); print(send("apps.current"), send("screen.bounds"), len(send("tree")), send("nav.home"), supports("nav.back"), supports("back"))',
  'a second connection':
    'other = connect("Android"); print(other.name, other.supports("tree"), other.send("session.state"), phone.name)',
  'the workspace':
    'from phone_harness.helpers import find_text as f, mine\nprint(mine(), bool(f("Notes")), AGENT_WORKSPACE.name, os.environ["FROM_DOTENV"], __name__)',
  'a miss': attempt('tap_text("No such label")', 'RuntimeError'),
  'a missing element': attempt('tap_ui("no_such_id")', 'RuntimeError'),
  'an index too large': attempt('tap_text("Notes", index=9)', 'IndexError'),
  'a bad direction': attempt('scroll("Down")', 'ValueError'),
  'a chord': attempt('press("cmd+a")', 'Unsupported'),
  'an unknown op': attempt('send("no.such")', 'Unsupported'),
  'an unknown app': attempt('open_app("No such app")', 'RuntimeError'),
  'an unknown platform': attempt('connect("palm")', 'ValueError'),
  'a failing shell command': attempt('shell("false")', 'RuntimeError'),
  'a missing file': [attempt('push_file("missing.txt")', 'FileNotFoundError'), 'More phones can do more'],
  'an uncaught error': 'print("before"); tap_text("No such label")',
  'its own exit code': 'import sys; sys.exit(7)',
  'a syntax error': 'print(',
  screen_info: ['print(screen_info())', 'More phones can do more'],
  ops: ['print(ops())', 'More phones can do more'],
  open_url: ['print(open_url("https://example.com/") is not False)', 'More phones can do more'],
  push_file: ['open("a.txt", "w").write("a"); print(push_file("a.txt")["size"])', 'More phones can do more'],
  ocr_pixels: ['print(any(b["text"] == "Settings" for b in ocr_pixels()))', 'More phones can do more'],
  'a literal %s': [`${CHAT}type_text("100%s")`, 'Text arrives exactly'],
  'text beyond ASCII, with no reader': `${CHAT}type_text("é😀")`,
  'a point off the screen': ['tap(99999, 1)', 'Points must be on the screen'],
  'a password': ['open_app("Account"); tap_ui("password"); type_text("hunter2")', 'The owner has the last word'],
};

export const COMMANDS: Record<string, Differs | undefined> = {
  'config get cloud.minutes': undefined,
  'config get no.such': undefined,
  'config set android.poke_every 9': undefined,
  'config unset android.poke_every': undefined,
  nonsense: undefined,
  'config path': 'Small differences',
  'config set platform palm': 'Small differences',
};
