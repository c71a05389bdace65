"""Buttons and forms that are pressed twice, or whose answer is lost."""

from playwright.sync_api import expect

from tests.web.screen import button, match_id


def open_invitation(page):
    button(page.get_by_role("region", name="Kod"), "Invite a friend").click()
    return button(page, "Create the link")


def test_a_form_does_nothing_more_while_its_next_page_loads(site, visit):
    me = site.guest()
    page, sent = visit("/", me), []
    create = open_invitation(page)
    page.on("request", lambda it: "createMatch" in (it.post_data or "") and sent.append(it))
    page.route("**/matches/*/", lambda route: route.fulfill(status=204))  # so the page stays

    with page.expect_response("**/matches/*/"):
        create.dblclick()
    create.evaluate("it => it.form.requestSubmit()")
    page.evaluate("fetch('/healthz').then(() => {})")

    expect(create).to_be_disabled()
    assert len(sent) == 1


def test_an_action_that_is_repeated_after_a_lost_answer_and_a_reload_happens_once(site, visit):
    me = site.guest()
    page, made = visit("/", me), []

    def lose_the_answer(route):
        if "createMatch" not in route.request.post_data:
            return route.fallback()
        made.append(route.fetch().json()["data"]["createMatch"]["match"]["id"])
        return route.fulfill(body="<h1>Log in to the Wi-Fi</h1>")

    page.route("**/graphql", lose_the_answer)
    with page.expect_response(lambda answer: "createMatch" in (answer.request.post_data or "")):
        open_invitation(page).click()
    page.reload()
    page.unroute_all(behavior="ignoreErrors")
    open_invitation(page).click()

    assert match_id(page) == made[0]
    page.goto("/")
    open_invitation(page).click()
    assert match_id(page) != made[0]
