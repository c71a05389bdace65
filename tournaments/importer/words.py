"""The words with which people head, title and sum up a list, without case or accents."""

import re

from foundation.text import searchable
from games.registry import GAMES

#: Long titles, with any ending. A short one may well begin a surname.
_GAMES = "".join(
    rf"|{re.escape(searchable(game.title)[:-1])}\w+"
    for game in GAMES.values()
    if len(game.title) > 7
)


def _words(text: str) -> frozenset[str]:
    return frozenset(searchable(text).split())


FIRST_NAME = _words("""
    first firstname given givenname forename imię imiona vorname vor prénom voornaam jméno meno
    křestní keresztnév förnamn fornavn etunimi vardas prenume имя імя
""")
SURNAME = _words("""
    surname last lastname family familyname nazwisko nazwiska nachname familienname famille
    apellido apellidos cognome sobrenome apelido achternaam příjmení priezvisko vezetéknév
    efternamn efternavn etternavn sukunimi pavardė soyad soyadı фамилия прізвище
""")
QUALIFIERS = _words("first given last family famille")
#: A whole name, or beside one of the above the other part of it.
NAME = _words("name names nom noms nombre nombres nome naam név namn navn nimi nume adı")
WHOLE_NAME = _words("full fullname completo complet фио піб")
#: Whose name it is. These head a column alone, or with one of the words above.
WHO = _words("""
    player players playername entrant entrants participant participants competitor competitors
    zawodnik zawodnika zawodniczka zawodniczki zawodnicy uczestnik uczestnika uczestniczka
    uczestniczki uczestnicy gracz gracza gracze uczeń ucznia uczennica uczennicy uczniowie osoba
    dziecka spieler spielerin teilnehmer teilnehmerin schüler schülerin joueur joueuse joueurs
    élève jugador jugadora jugadores participante alumno alumna giocatore jogador speler deelnemer
    hráč игрок участник гравець учасник учень учениця
""")
#: These may as well head or fill another column, so they count only where nothing else does.
VAGUE = _words("""
    member members student students pupil pupils child attendee członek dziecko your twoje podaj
""")
LAST_RESORT = _words("nick nickname username pseudonim nazwa who kto")
#: They join the words above, as in "Name of the player" and "Uczeń/-ka".
FILLERS = _words("and or of the s what is i lub oraz ka und in et de du y e a del та и")
#: Heading words that people are called, too.
ALSO_FIRST_NAMES = _words("nick adi nimi")
ALSO_SURNAMES = _words("gracz player last osoba child given spieler schüler hráč")
OTHER_HEADINGS = _words("""
    lp nr no id number seed rank club klub verein team drużyna email rating ranking rtg elo fed
    phone telefon city miasto age wiek class klasa klasse classe school szkoła
""")
#: From the widest to the narrowest, which is also the order in which they are preferred.
CLUBS = (
    _words("club clubs klub klubu kluby verein circolo клуб"),
    _words("team teams drużyna drużyny zespół mannschaft équipe equipo squadra команда"),
    _words("school szkoła szkoły placówka schule école escuela scuola škola школа"),
    _words("class grade klasa klasy kl oddział klasse classe clase třída класс клас"),
)
#: They go with the words above, as in "Nazwa klubu" and "Club/City".
BESIDE_A_CLUB = _words("name nazwa your twój twoja sportowy city miasto miejscowość")
RATING = _words("rating rtg rtgi rtgn elo dwz ranking рейтинг")
BESIDE_A_RATING = _words("fide pzszach national int nat your twój")
#: What people write in a cell that has nothing to say.
NOTHING = _words("brak none n/a nd b/d unrated")

TITLE = re.compile(
    r":$|://|\bwww\.|\b(19|20)\d\d\b|\b(list[ae]?|entrants|players|participants|tournament"
    r"|championship|cup|club|open|evening|league|report|export|class|group|page|uczestnicy"
    r"|zawodnicy|zapisy|zgloszenia|turniej\w*|mistrzostwa|puchar|wieczor|liga|klub\w*|klasa|grupa"
    rf"|strona|games?|gry|zawody|night|battleships?|\w*turnier|turnaj|torneo|tournoi{_GAMES})\b"
)
TOTAL = re.compile(
    r"(total|sum|count|razem|suma|lacznie|ogolem|gesamt|summe|totale|celkem|итого|всего|разом)"
    r"\b(\W*|[\w ]*:\W*(?=\d))(\d.*)?"
)
