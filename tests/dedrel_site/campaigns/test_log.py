import pytest

from dedrel_site.campaigns import log


def test_paging_either_way_gives_each_entry_once(table):
    table.fill_log(95)
    everything = list(
        table.campaign.entries.filter(listed=True)
        .order_by("number")
        .values_list("number", flat=True)
    )
    page = log.page(table.ann)
    seen = [card.number for card in page.cards]
    while page.more:
        page = log.page(table.ann, before=seen[0])
        seen = [card.number for card in page.cards] + seen
    assert seen == everything

    page, seen = log.Page([], more=True), [0]
    while page.more:
        page = log.page(table.ann, after=seen[-1])
        seen += [card.number for card in page.cards]
    assert seen[1:] == everything


@pytest.mark.parametrize("position", ["x", "-1", "9" * 30])
def test_a_position_that_is_no_number_is_a_bad_request(table, position):
    assert table.get(table.ann, "log_page", before=position).status_code == 400
