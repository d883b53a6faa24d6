from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination

from tournaments.errors import Refused


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = "From 1 to 500. The default is 100."
    max_page_size = 500

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> list[Any] | None:
        try:
            return super().paginate_queryset(*args, **kwargs)
        except NotFound:
            raise Refused(
                "no_such_page", "There is no such page. Follow `next` until it is null."
            ) from None
