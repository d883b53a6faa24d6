"""Events are the truth: `GameEvent`, `LedgerEvent` and each game's seal are append-only.

Entries, matches, scores and standings are projections of them. Only the services write.
"""

from tournaments.models.announcement import Announcement
from tournaments.models.bot import Bot, BotSource, BotVersion
from tournaments.models.email import Contact, Email
from tournaments.models.entry import Entry
from tournaments.models.game import Game, GameReport
from tournaments.models.game_event import GameEvent
from tournaments.models.identity import Identity
from tournaments.models.job import Job, Lane, Worker
from tournaments.models.ledger import LedgerEvent
from tournaments.models.match import Match
from tournaments.models.player import Player
from tournaments.models.rating import Rating
from tournaments.models.roster import Invitation
from tournaments.models.runtime import Runtime
from tournaments.models.seal_key import SealKey
from tournaments.models.season import RatingPoint, Season, Stint
from tournaments.models.sent_form import SentForm
from tournaments.models.sweeper import Sweeper
from tournaments.models.throttle import Throttle
from tournaments.models.tournament import Tournament
from tournaments.models.trial import Trial
from tournaments.models.visitor_game import VisitorGame
from tournaments.models.waiting_upload import WaitingUpload
from tournaments.models.webhook import Delivery, Webhook

__all__ = [
    "Announcement",
    "Bot",
    "BotSource",
    "BotVersion",
    "Contact",
    "Delivery",
    "Email",
    "Entry",
    "Game",
    "GameEvent",
    "GameReport",
    "Identity",
    "Invitation",
    "Job",
    "Lane",
    "LedgerEvent",
    "Match",
    "Player",
    "Rating",
    "RatingPoint",
    "Runtime",
    "SealKey",
    "Season",
    "SentForm",
    "Stint",
    "Sweeper",
    "Throttle",
    "Tournament",
    "Trial",
    "VisitorGame",
    "WaitingUpload",
    "Webhook",
    "Worker",
]
