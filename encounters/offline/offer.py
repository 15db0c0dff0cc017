"""When a player is offered their copy as a file."""

from dedrel_site.campaigns.models import Seat


def edition_on_offer(seat: Seat) -> str:
    """It names the game session that has ended, and changes once more when its recap is shared."""
    campaign = seat.campaign
    if campaign.in_session or not campaign.session:
        return ""
    session = campaign.game_sessions.select_related("recap").defer("recap__text").last()
    has_recap = session and session.recap and session.recap.is_read_by(seat)
    return f"{campaign.session}-recap" if has_recap else str(campaign.session)
