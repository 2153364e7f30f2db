"""The keyed update and the queries that every page is drawn with."""

import pytest
from playwright.sync_api import expect

PAGE = """async () => {
  const { draw, h, leave } = await import("/static/ui/kit/draw.js");
  const { query } = await import("/static/ui/kit/query.js");
  const { button, folded, textBox } = await import("/static/ui/kit/widgets.js");
  const state = { names: ["a", "b", "c"], banner: "", figure: "", asked: "", version: 0, drawings: 0 };
  const questions = [];
  const ask = query((text, waiting) => new Promise((answer) => questions.push({ text, answer, waiting })));
  const tall = h("p", { style: { height: "500px" } }, "…");
  const line = (name) =>
    h("li", { key: name, id: name },
      h("input", { "aria-label": name }),
      h("div", { class: "long", style: { height: "40px", overflow: "auto" } }, tall),
      button(null, `drop ${name}`, () => state.names.splice(state.names.indexOf(name), 1)));
  leave(h("main", {}, () => [
    state.banner && h("p", {}, state.banner),
    h("ul", {}, state.names.map(line)),
    textBox(state.figure, (typed) => (state.figure = String(Number(typed))), { "aria-label": "figure" }),
    folded("more", state.banner),
    h("p", { depends: [state.version] }, () => String(++state.drawings)),
    !state.isGone && h("output", {}, ask(state.asked).answer),
  ]));
  const change = (news) => {
    Object.assign(state, news);
    draw();
  };
  Object.assign(window, { state, questions, change });
}"""


@pytest.fixture
def page(gm):
    gm.goto("/")
    expect(gm.get_by_role("heading", name="Chevet")).to_be_visible()
    gm.evaluate(PAGE)
    return gm


def change(page, **news):
    page.evaluate("news => change(news)", news)


def test_focus_caret_scroll_typed_text_and_folds_outlive_any_change(page):
    field, long = page.get_by_label("b", exact=True), page.locator("#b .long")
    page.get_by_text("more").click()
    field.fill("Gobelin")
    field.evaluate("field => field.setSelectionRange(2, 4)")
    long.evaluate("box => box.scrollTop = 120")
    for names in (["b", "a", "c"], ["c", "a", "b"], ["d", "b", "c"], ["b"], ["a", "e", "b", "c"]):
        change(page, names=names, banner=names[0] * (len(names) % 2))
        assert page.locator("li").evaluate_all("lines => lines.map((line) => line.id)") == names
        expect(field).to_be_focused()
        assert field.evaluate("f => [f.value, f.selectionStart, f.selectionEnd]") == ["Gobelin", 2, 4]
        assert long.evaluate("box => box.scrollTop") == 120
        expect(page.locator("details")).to_have_attribute("open", "")


def test_a_field_is_written_when_its_value_changes_but_not_by_its_own_typing(page):
    field = page.get_by_label("figure")
    field.press_sequentially("+07")
    change(page, banner="news")
    assert (field.input_value(), page.evaluate("state.figure")) == ("+07", "7")
    change(page, figure="12")
    expect(field).to_have_value("12")


def test_the_focus_stays_nearby_when_its_control_goes(page):
    page.get_by_role("button", name="drop b").press("Enter")
    expect(page.locator("li")).to_have_count(2)
    expect(page.get_by_role("button", name="drop a")).to_be_focused()


def test_text_is_never_markup_and_what_has_not_changed_is_not_drawn(page):
    change(page, banner="<img src=x>")
    expect(page.locator("main > p").first).to_have_text("<img src=x>")
    assert page.evaluate("state.drawings") == 1
    change(page, version=1)
    assert page.evaluate("state.drawings") == 2


def test_a_query_asks_one_at_a_time_and_only_the_last_answer_shows(page):
    change(page, asked="first")
    page.wait_for_function("() => questions.length === 1")
    change(page, asked="second")
    change(page, asked="third")
    page.evaluate("questions[0].answer('late')")
    page.wait_for_function("() => questions.length === 2")
    expect(page.locator("output")).to_be_empty()
    page.evaluate("questions[1].answer('right')")
    expect(page.locator("output")).to_have_text("right")
    assert page.evaluate("questions.map(({ text }) => text)") == ["first", "third"]


def test_long_work_stops_once_no_view_wants_it(page):
    progress = "(share) => (questions[0].waiting.onProgress(share), questions[0].waiting.signal.aborted)"
    change(page, asked="slow")
    page.wait_for_function("() => questions.length === 1")
    assert not page.evaluate(progress, 0.5)
    change(page, isGone=True)
    assert page.evaluate(progress, 0.6)
