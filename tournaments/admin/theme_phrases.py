"""The admin theme comes with no Polish, so this puts its phrases into our catalogue."""

from django.utils.translation import gettext_noop as _

PHRASES = (
    *(_("All applications"), _("Return to site"), _("Search apps and models...")),
    *(_("Light"), _("Dark"), _("System")),
    *(_("Type to search"), _("Recent searches"), _("No recent searches")),
    *(_("No results found"), _("No results matching your query"), _("Loading more results...")),
    _("This page yielded into no results. Create a new item or reset your filters."),
    *(_("Filters"), _("Apply Filters"), _("Reset filters")),
    *(_("Next"), _("Select all rows"), _("Select action"), _("Expand row")),
    *(_("Welcome back to"), _("Forgotten your password or username?")),
)
