"""The page that a score slip's QR code opens: one game's result form, with no account."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from foundation.refusals import ErrorCode, Refusal
from players.callers import REQUESTS_PER_ADDRESS
from players.pages.base import Page, address_of
from tournaments import services, slips
from tournaments.admin.result_form import ResultForm, result_form
from tournaments.services.reports import why_not_report

_STATUSES = {ErrorCode.NOT_FOUND: 404, ErrorCode.RATE_LIMITED: 429}


# The code is the only credential, and the browser inside a scanner app may keep no cookie.
@method_decorator(csrf_exempt, name="dispatch")
class SlipPage(Page):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.code = request.GET.get("code", "")
        try:
            REQUESTS_PER_ADDRESS.use(address_of(request))
            self.slip = slips.get_slip(self.code)
            return super().dispatch(request, *args, **kwargs)
        except Refusal as refusal:
            return self.say(_("Score slip"), refusal.message, status=_STATUSES[refusal.code])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._show(self._form(None))

    def post(self, request: HttpRequest) -> HttpResponse:
        form, status = self._form(request.POST), 200
        if form.is_valid() and not form.result:
            form.add_error(None, _("No result was filled in. Pick a winner first."))
        elif form.result:
            try:
                report = services.report_result(
                    code=self.code,
                    address=address_of(request),
                    points=form.result.points,
                    absent_seats=form.result.absent,
                )
                return redirect(
                    f"{request.path}?{urlencode({'code': self.code, 'sent': report.pk})}"
                )
            except Refusal as refusal:
                form.add_error(None, refusal.message)
                status = _STATUSES.get(refusal.code, 200)
        return self._show(form, status)

    def _form(self, data: Any) -> ResultForm:
        pairing = self.slip.pairing
        return result_form(data, pairing, pairing.tournament.terms.game)

    def _show(self, form: ResultForm, status: int = 200) -> HttpResponse:
        slip, sent_id = self.slip, self.request.GET.get("sent")
        sent = next((report for report in slip.reports if str(report.pk) == sent_id), None)
        context = {
            "pairing": slip.pairing,
            "path": slips.path_of(slip.pairing),
            "sent": sent,
            "others": [report for report in slip.waiting if report != sent],
            "obstacle": why_not_report(slip.pairing, slip.pairing.result),
            "form": form,
        }
        return render(self.request, "tournaments/slip.html", context, status=status)
