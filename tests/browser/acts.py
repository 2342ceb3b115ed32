"""What a person does on a page: with a finger on the phone, and else with the mouse."""

from playwright.sync_api import expect

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def press(page, selector):
    target = page.locator(selector).first
    target.tap() if page.has_touch else target.click()


def centre(page, square):
    # In one step, since each line of the engine draws the board anew.
    box = page.evaluate(f"document.querySelector('rect[data-square={square}]').getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *squares):
    page.locator("#board").scroll_into_view_if_needed()
    page.wait_for_function("() => app.position !== null || app.modeName === 'edit'")
    for square in squares:
        (page.touchscreen.tap if page.has_touch else page.mouse.click)(*centre(page, square))


def swipe(page, start, end):
    if not page.has_touch:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        return
    session = page.context.new_cdp_session(page)
    for step in range(9):
        point = dict(zip("xy", (one + (other - one) * step / 8 for one, other in zip(start, end))))
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page, source, target):
    touch(page)
    swipe(page, centre(page, source), centre(page, target))


def type_move(page, text):
    page.fill("#typed", text)
    page.press("#typed", "Enter")


def expect_board(page, placement):
    expect(page.locator("#board")).to_have_attribute("aria-label", f"Position {placement}")


def expect_plies(page, count):
    expect(page.locator("#moves > button")).to_have_count(count)


def expect_text(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text)


def choose(page, **choices):
    expect(page.locator("#panel-setup")).to_be_visible()
    for name, value in choices.items():
        (page.select_option if name in ("kind", "rules", "opponent") else page.fill)(f"#new-{name}", value)
    if "kind" in choices:
        page.wait_for_function(f"() => view.game.kind + (view.game.isChess960 ? '960' : '') === '{choices['kind']}'")
    if "rules" in choices:
        page.wait_for_function(f"() => view.game.rules === '{choices['rules']}'")


def begin(page, address, **choices):
    page.goto(address)
    choose(page, **choices)
    press(page, "#begin")


def paste(page, text):
    expect(page.locator("#title")).not_to_be_empty()
    press(page, "#tab-analyse")
    page.locator("#exchange").evaluate("(node) => node.open = true")
    page.fill("#text", text)
    press(page, "#import")
