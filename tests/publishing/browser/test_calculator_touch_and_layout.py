"""Thumbs on the keypad, and what a small screen shows, in Chromium and in WebKit."""

import random

import pytest

from tests.publishing.browser.reading import CALCULATOR_MARKS, follow, keys_of, retype

pytestmark = CALCULATOR_MARKS

RANKS = "A23456789TJQK"
SMALL_PHONE = {"width": 320, "height": 568}


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touches(page, *events):
    session = page.context.new_cdp_session(page)
    for kind, points in events:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.fixture
def thumbs(calculator):
    calculator.click("#to-remove")
    calculator.locator("#refill").scroll_into_view_if_needed()
    return [{"id": at, **middle_of(calculator, f"#take-{rank}")} for at, rank in enumerate("2K")]


def test_each_tap_of_two_thumbs_counts_once(calculator, thumbs):
    left, right = thumbs
    overlapping = [("Start", [left]), ("Start", thumbs), ("End", [left]), ("End", [right])]
    together = [("Start", thumbs), ("End", [])]
    alone = [("Start", [right]), ("End", [])]
    touches(calculator, *overlapping * 5, *together, *alone * 3)
    assert sorted(keys_of(calculator)["remove"].split(",")) == ["2"] * 6 + ["K"] * 9


def test_a_thumb_may_slide_on_its_key_but_not_far_off_it(calculator, thumbs):
    left, right = thumbs
    for thumb, slide in [(left, 20), (right, 100)]:
        moved = thumb | {"y": thumb["y"] - slide}
        touches(calculator, ("Start", [thumb]), ("Move", [moved]), ("End", []))
    assert keys_of(calculator) == {"remove": "2"}
    assert middle_of(calculator, "#take-2")["y"] == left["y"]


@pytest.mark.usefixtures("thumbs")
def test_a_touch_that_lifts_just_outside_its_key_counts_once(calculator):
    rng = random.Random(34)
    ranks = rng.choices(RANKS, k=30)
    for rank in ranks:
        box = calculator.locator(f"#take-{rank}").bounding_box()
        axis, size = rng.choice([("x", "width"), ("y", "height")])
        edge, outwards = rng.choice([(box[axis], -1), (box[axis] + box[size], 1)])
        down = middle_of(calculator, f"#take-{rank}") | {axis: edge - 3 * outwards}
        up = down | {axis: edge + rng.randint(1, 5) * outwards}
        touches(calculator, ("Start", [down]), ("Move", [up]), ("End", []))
    assert keys_of(calculator) == {"remove": ",".join(ranks)}


def test_a_mouse_still_clicks_after_a_touch(calculator, thumbs):
    touches(calculator, ("Start", thumbs[:1]), ("End", []))
    calculator.click("#take-5")
    assert keys_of(calculator) == {"remove": "2,5"}


@pytest.mark.parametrize("width", [320, 390, 1200])
def test_the_keypad_stays_still(calculator, width):
    page = calculator
    page.set_viewport_size({"width": width, "height": 900})
    follow(page, {"decks": 1, "bets": "dragon-7,player-pair"})
    steps = [
        *(lambda key=key: page.keyboard.press(key) for key in "dkkkkkf56qt72n9j"),
        lambda: retype(page, "count-5", "1.5\n"),
        lambda: retype(page, "commission", "5\n"),
        lambda: retype(page, "tie-pays", "1e29\n"),
        lambda: retype(page, "decks", "10000000\n"),
        lambda: retype(page, "player", "2,2,2\n"),
        lambda: page.keyboard.press("Escape"),
    ]
    place = middle_of(page, "#take-K")
    for step in steps:
        step()
        page.evaluate("scrollTo(0, 0)")
        assert middle_of(page, "#take-K") == place


def test_a_count_too_long_for_its_field_is_marked_as_cut(calculator):
    follow(calculator, {"decks": 10_000_000})
    assert (
        calculator.eval_on_selector("#count-A", "it => getComputedStyle(it).textOverflow")
        == "ellipsis"
    )


@pytest.fixture(params=["chromium", "webkit"])
def phone(request, served):
    """Opens an address on a small phone, and runs a function's body there."""
    if request.param == "chromium":
        page = request.getfixturevalue("page")
        page.set_viewport_size(SMALL_PHONE)

        def run(address, script):
            page.goto(f"{served}/calculator.html#{address}")
            return page.evaluate(f"() => {{ {script} }}")
    else:
        driver = request.getfixturevalue("webkit")

        def run(address, script):
            # WebKit's window cannot be made so narrow, but a frame in it can.
            driver.get(f"{served}/index.html")
            driver.execute_async_script(IN_A_FRAME, f"calculator.html#{address}", SMALL_PHONE)
            driver.switch_to.frame(0)
            return driver.execute_script(script)

    return run


IN_A_FRAME = """const [src, size, onload] = arguments;
const frame = document.createElement("iframe");
document.body.replaceChildren(Object.assign(frame, { src, onload: () => onload(), ...size }));"""
IS_HIDDEN = """const isHidden = (it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const shownAt = (y) => document.elementFromPoint((left + right) / 2, y);
    return !it.contains(shownAt(top + 2)) || !it.contains(shownAt(bottom - 2));
};"""
LONG_SHOE = f"history={';'.join(['9,K/5,2', '5,Q,4/6,T', '7,J/3,4'] * 8)}"


def test_a_small_phone_shows_the_edges_both_sides_and_the_keypad_at_once_and_whole(phone):
    script = """byId("refill").scrollIntoView({ block: "end" });
        const parts = [...document.querySelectorAll(`#messages, #size, #glance li, #favour,
            #player, #banker, #turn, .chances b, #keypad button`)];
        const isCut = (it) =>
            it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1;
        const faulty = parts.filter((it) => isHidden(it) || isCut(it));
        const fitsWidth = document.documentElement.scrollWidth <= innerWidth;
        return [fitsWidth, faulty.map((it) => it.outerHTML)];"""
    address = f"{LONG_SHOE}&player=9,K&banker=2&bets=dragon-7,player-pair"
    assert phone(address, IS_HIDDEN + script) == [True, []]


def test_nothing_covers_the_focus_as_it_moves_up_the_page(phone):
    script = """byId("bets").open = true;
        const controls = document.querySelectorAll("main :enabled:not(option, fieldset)");
        const shown = [...controls].filter((it) => !it.hidden).reverse();
        const covered = shown.filter((it) => {
            it.focus();
            it.scrollIntoView({ block: "nearest" });
            return isHidden(it);
        });
        return [shown.length > 100, covered.map((it) => it.outerHTML)];"""
    assert phone(LONG_SHOE, IS_HIDDEN + script) == [True, []]


def test_the_newest_hand_and_every_discard_are_in_view(phone):
    script = """byId("played").scrollIntoView();
        const { value, scrollHeight, clientHeight, scrollWidth, clientWidth } = byId("remove");
        const isWhole = scrollHeight <= clientHeight && scrollWidth <= clientWidth;
        return [isHidden(byId("hand-24")), value, isWhole];"""
    address = f"{LONG_SHOE}&remove={','.join(RANKS * 8)}"
    assert phone(address, IS_HIDDEN + script) == [
        False,
        " ".join(RANKS * 8).replace("T", "10"),
        True,
    ]


@pytest.mark.parametrize(("pixels_off", "browser_clicks"), [(2, True), (2, False), (30, True)])
def test_a_touch_counts_once_whether_or_not_the_browser_clicks(phone, pixels_off, browser_clicks):
    """WebKit's driver has no touches, so these are the events that one brings."""
    script = f"""const key = byId("take-5");
        const {{ right, top }} = key.getBoundingClientRect();
        const at = {{ bubbles: true, clientX: right + {pixels_off}, clientY: top + 9 }};
        key.dispatchEvent(new PointerEvent("pointerup", {{ ...at, pointerType: "touch" }}));
        const click = new MouseEvent("click", {{ ...at, detail: 1 }});
        if ({int(browser_clicks)}) key.dispatchEvent(click);
        return [byId("player").value, byId("banker").value];"""
    assert phone("", script) == ["5", ""]
