"""Adding entrants from a list, through a preview in which the reading can be corrected."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foundation.refusals import Refusal
from tournaments import services
from tournaments.admin.import_draft import Draft
from tournaments.admin.import_form import ChoicesForm
from tournaments.admin.page import TournamentPage
from tournaments.importer.entrant_list import EntrantList
from tournaments.importer.rows import MOST_BYTES, Remark, Unreadable
from tournaments.importer.source import Source, open_file
from tournaments.services import entries


class Import(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        entries.check_takes_names(self.tournament)
        return self._show()

    def post(self, request: HttpRequest) -> HttpResponse:
        entries.check_takes_names(self.tournament)
        try:
            return self._correct() if "draft" in request.POST else self._begin()
        except Unreadable as error:
            return self._show(problems=[error.problem], pasted=request.POST.get("pasted", ""))

    def _begin(self) -> HttpResponse:
        pasted, upload = self.request.POST.get("pasted", ""), self.request.FILES.get("file")
        draft = Draft(open_file(upload.read(MOST_BYTES + 1)) if upload else Source(typed=pasted))
        found = draft.read(self.tournament)
        if not found.rows and not draft.source.content:
            return self._show(problems=found.problems, pasted=pasted)
        if upload and pasted.strip():
            message = _("Only the file was read, and not the names typed in.")
            found.notes.insert(0, Remark(None, message))
        return self._preview(draft, found, pasted=pasted)

    def _correct(self) -> HttpResponse:
        posted = self.request.POST
        draft = Draft.unpack(posted["draft"])
        shown, shown_with = draft.read(self.tournament), draft.choices
        draft.take_edits(shown.entries, posted)
        draft.choices = ChoicesForm(draft, shown, posted).choices()
        found = draft.read(self.tournament)
        # Other choices give other names, which have to be seen before they are added.
        if "add" in posted and draft.choices == shown_with and not found.problems:
            try:
                return self._add(found.newcomers)
            except Refusal as refusal:
                found.problems.append(Remark(None, refusal.message))
        return self._preview(draft, found, pasted=draft.source.typed)

    def _add(self, names: list[services.Newcomer]) -> HttpResponse:
        id, count = self.tournament.pk, len(names)
        services.add_named_entrants(player=self.player, tournament_id=id, names=names)
        message = ngettext("%(count)d entrant added.", "%(count)d entrants added.", count)
        if self.tournament.is_swiss and self.tournament.started_at:
            message += " " + _("Latecomers play from the next round that is drawn.")
        return self.done(message % {"count": count})

    def _preview(self, draft: Draft, found: EntrantList, *, pasted: str) -> HttpResponse:
        form = ChoicesForm(draft, found)
        if changed := form.fields.get(self.request.POST.get("changed", "")):
            changed.widget.attrs["autofocus"] = True
        return self._show(
            found=found, problems=found.problems, form=form, draft=draft.pack(), pasted=pasted
        )

    def _show(self, **context: Any) -> HttpResponse:
        return self.show("admin/import", _("Add entrants"), **context)
