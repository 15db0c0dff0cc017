from django.http import QueryDict

from dedrel_site.web.paging import Listed, Search


def test_a_chosen_row_is_not_counted_among_those_left_to_show():
    listed = [Listed("a", "Ash"), Listed("b", "Birch", is_far=True), *(Listed(k, k) for k in "cde")]
    page = Search("", 2, QueryDict()).page(listed, kept={"b", "d"})
    assert ([each.key for each in page.items], page.left) == (["a", "b", "c", "d"], 1)
