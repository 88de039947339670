"""Orders as they would be written to an umpire. Side A heads east, and B west."""

import re
import tomllib
from functools import cache, partial
from importlib.resources import files
from random import Random

import pytest

from rules.dice.sources import Fresh
from rules.orders import budget
from rules.orders.plain.lexicon import plain_words
from rules.orders.plain.phrases.idioms import idioms
from tests.rules.games.ancient.fleet import trireme
from tests.rules.pitches import pitched
from tests.rules.table import problem, sea, ship_class

KINDS = {"ancient": "trireme", "medieval": "galley", "manowar": "wargalley", "trierarch": "rammers"}


@cache
def battle(game):
    """Three a side, each ship abreast of the enemy that has her number."""
    ship, gap = ship_class(KINDS[game]), 4 if game == "trierarch" else 1.9
    pieces = {
        f"{side}{n}": ship((x, 10 + gap * n), heading, rank="flagship" if n == 1 else None)
        for side, x, heading in (("A", 7, 90), ("B", 33, 270))
        for n in (1, 2, 3)
    }
    return sea(game, **pieces)


def rows(text):
    """Lines of "[game:] typed => meant"."""
    for line in text.strip().splitlines():
        typed, meant = line.split(" => ")
        game, _, rest = typed.partition(": ")
        yield (game, rest, meant) if game in KINDS else ("ancient", typed, meant)


READINGS = """
A2 ram whoever goes for A1 => A2 ram that enemy if enemy within 4 of A1, otherwise hold
A3 fire B1. A2 follows A1 and shoots at whatever A3 is shooting at => A3 fire B1; A2 follow A1, fire B1
medieval: A1 to approach B1 but stop three inches short of him => A1 keep 3 from B1
A1 rakes B2 and A3 follows up by ramming her => A1 swipe B2; A3 ram B2
trierarch: everyone not in contact close on the nearest enemy and attack => all attack nearest
A1: advance to x=14, same y => A1 to 14,11.9
Trireme squadron forward 4 => all ahead 4
Everyone keep pace with A1, heading east => all ahead full
medieval: a1 on b3 a2 on b2 shooting only => A1 fire B3; A2 fire B2
trierarch: Wait two turns, then A1 and A2 go in side by side against B2 => A1, A2 hold for 2 turns, then attack B2
trierarch: a1 a2 max move east seperately => A1 ahead full; A2 ahead full
A1 leg it back west => A1 withdraw
A1 only attacks what comes within 3 inches of her => A1 attack nearest if enemy within 3, otherwise hold
A2 ram B3, back water 2, then hit him again => A2 ram B3, then back 2, then ram B3
A1 steer north-east by north => A1 port 56.2, ahead full
A1 pulls ahead an inch and three-quarters => A1 ahead 1.75
manowar: A1 ahead 2, reserving her fire => A1 ahead 2, hold fire
A1 alter course one point to larboard and hold on for two inches => A1 port 11.25, ahead 2
Shape a course for A1 to the position fourteen east, eighteen north => A1 to 14,18
If A1 gets grappled, A2 is to board whoever has hold of her => A2 board that enemy if enemy within 0.5 of A1, otherwise hold
A2 stay 3 inches ahead of A1 and ram anything that comes within 4 of her => A2 ram that enemy if enemy within 4 of A1, otherwise follow A1 in the van at 3
A1 ram B2 if she can get him in the side => A1 ram B2 if B2 side on, otherwise hold
medieval: Form line astern on A1 and follow her to 12,10 => A1 to 12,10; A2 follow A1; A3 follow A2
manowar: A1 bow guns into B2 aim low => A1 fire fore guns B2, aim low
Keep A2 still unless B2 comes within three inches, and then go and get it => A2 attack B2 if B2 within 3, otherwise hold
Have A2 shoot at B1. No, hang on, I meant B3, sorry! => A2 fire B3
trierarch: A3 rejoin A1 => A3 to 7,22 facing 90
A1 pick off the nearest enemy, ramming only no boarding => A1 ram B1
trierarch: A3 close up to 2" from B2 but no contact => A3 keep 2 from B2
A1 and A3 gang up on the closest enemy => A1, A3 attack B3
medieval: A1 close to bow range of B2 and shoot, stay clear of his grapples => A1 keep 4 from B2, fire B2
medieval: A3 up to bow range of B2, loose, no closer => A3 keep 4 from B2, fire B2
medieval: A1 move to (12,10), shoot B2 from there => A1 to 12,10, fire B2 every turn
trierarch: A1 go at B2 but stop an inch short => A1 keep 1 from B2
Keep A3 out of ramming range and pepper B2 => A3 evade, fire B2
trierarch: close up around the flag => A2 to 7,18 facing 90; A3 to 7,22 facing 90
trierarch: A3 on B3, keep the flagship out of it => A3 attack B3; A1 evade
A1-2 half speed ahead, 3 waits => A1, A2 ahead half; A3 hold
manowar: All stop. Fire as they come into range => all hold, fire
A1 and A2 to 27,13.8, the rest follow on slowly => A1, A2 to 27,13.8; A3 starboard 5, ahead half
A1 pull the ram out and reverse clear => A1 back full
A1 back water 2, stay bows on => A1 back 2
Every bow we have on B2 please => all fire B2
A1 ram B2 only if I can hit him in the side, otherwise just shoot at him => A1 ram B2 if B2 side on, otherwise fire B2
If B2 comes at A1, A2 intercepts. If not A2 holds => A2 attack B2 if B2 within 4 of A1, otherwise hold
A1 stays where she is with her bows toward B2 => A1 face B2
form line astern on A1, A2 at the back => A2 follow A3; A3 follow A1
manowar: A1 fire B3. A2 same target as A1 but aim at the rigging => A1 fire B3; A2 fire high B3
A2 stick with A1 and shoot anyone who closes on her => A2 follow A1, fire that enemy if enemy within 4 of A1, otherwise follow A1
A2 rake B2 then A3 hits it amidships => A2 swipe B2; A3 ram B2
A1 swing NE, the rest carry straight on => A1 port 45, ahead full; A2, A3 ahead full
A1 ram B2 amidships if you can get the angle, otherwise just shoot at him => A1 ram B2 if B2 side on, otherwise fire B2
A1 takes the north end ship, A2 the south end one => A1 attack B3; A2 attack B1
Nobody go near B2. Bows only on that one => all evade B2, fire B2
A1 hooks on to B2, no boarding till next turn => A1 grapple B2, next turn board B2
A1 hold, board anything that rams you => A1 board that enemy if enemy within 0.5, otherwise hold
A1 get out of there, head for the SW corner => A1 to 2,2
A1 fire B3. A2 follow A1 and shoot at the same target => A1 fire B3; A2 follow A1, fire B3
A2 stay within 3 of A1 and board anything that touches her => A2 board that enemy if enemy within 0.5 of A1, otherwise follow A1
manowar: A2 to 18,8 keeping out of B1s broadside => A2 evade B1 if B1 in range, otherwise to 18,8
trierarch: A1 goes for B1 with A2 alongside in support => A1 attack B1; A2 follow A1 abeam
medieval: A1 shoot B3 then board if he's in reach => A1 fire B3, board B3 if B3 in range, otherwise fire B3
medieval: 2 takes B2, 3 takes B3, both board => A2 board B2; A3 board B3
trierarch: A1 attack B1 if it's in reach, if not stay with the line => A1 attack B1 if B1 in range, otherwise follow A2 abeam
trierarch: A2 chase down B3, A1 follow 2" behind in support => A2 attack B3; A1 follow A2 at 2
A1 holds and the rest go up 4 => A1 hold; A2, A3 ahead 4
Rest oars this turn except A3, who backs 1 => A1, A2 hold; A3 back 1
manowar: A1 boards B1, A2 gives it a shot high before they go in => A1 board B1; A2 fire high B1
medieval: Stop shooting at B3, switch to B2 => all fire B2
1 and 2 get either side of B1 and board => A1, A2 board B1
Keep A2 well clear of B3 => A2 evade B3
manowar: A2 keep out of B1's broadside arcs => A2 evade B1
A2 follow A1, stay 2 behind => A2 follow A1 at 2
A2 stay with A1, 2" off her port side => A2 follow A1 to port at 2
A2 and A3 screen A1, 3 inches in front => A2, A3 follow A1 as a screen at 3
column on A1, 2 inches apart => A2 follow A1 at 2; A3 follow A2 at 2
Keep clear of B2, all ships at least 6" from it => all keep at least 6 from B2
Marines from A2 over onto B3 => A2 board B3
A1 on B2, A2 on B3. Others follow up behind => A1 attack B2; A2 attack B3; A3 follow A2
manowar: A1 keep the range at about 9 and shoot up B2's rigging => A1 keep 9 from B2, fire high B2
medieval: A1 chase down B2 and take it => A1 board B2
trierarch: A1 attack B1 only if A2 can get in as well => A1 attack B1 if B1 within 10 of A2, otherwise hold
whoever's closest finish off B3 with the ram => A3 ram B3
Anyone not grappled fall back 2 => all back 2
A1 fire B3. A2 follow A1 and shoot at whatever he shoots at => A1 fire B3; A2 follow A1, fire B3
Refuse the south flank, bottom two hold and the rest forward 4 => A1, A2 hold; A3 ahead 4
Line astern behind A1, A3 first and A2 last => A2 follow A3; A3 follow A1
A1 take B1 amidships if you can reach, otherwise just shoot at it => A1 ram B1 if B1 in range, otherwise fire B1
A3 pull the ram out of B2 => A3 back full
manowar: A1 half speed, guns on B3 or B2 if B3's out of arc => A1 ahead half, fire B2 if B3 not in range, otherwise ahead half, fire B3
Everyone take the ship opposite and ram it => A1 ram B1; A2 ram B2; A3 ram B3
medieval: A2 stay at least 6 away from the flagship => A2 keep at least 6 from B1
A2 stick with A1 and ram anyone who grapples her => A2 ram that enemy if enemy within 0.5 of A1, otherwise follow A1
trierarch: A1 attack B2 only if A2 is already in contact with it => A1 attack B2 if B2 within 0.5 of A2, otherwise hold
manowar: Everything that can see B3 shoots at his hull => all fire low B3
manowar: Everyone who has a shot hull B2 => all fire low B2
A1 and A2 ram B1, others follow up in support => A1, A2 ram B1; A3 follow A2
A2 shoots B1, A3 same target as A2 => A2, A3 fire B1
medieval: A1 slide south 5 and face east again => A1 to 7,6.9 facing 90
A2 stay alongside A1 and ram anything that goes for her => A2 ram that enemy if enemy within 4 of A1, otherwise follow A1 abeam
A3 wait, counterattack anything that hits A1 => A3 attack that enemy if enemy within 0.5 of A1, otherwise hold
Leave B2, he's crippled. A3 ram B1 instead => A3 ram B1
Form line astern on A1, A2 last => A2 follow A3; A3 follow A1
A1 shoots B3, A2 B1, the others nearest target => A1, A3 fire B3; A2 fire B1
manowar: Everything that bears on B1, go for the masts => all fire high B1
manowar: A1 finish off B1 with the gun, A2 + A3 switch to B2 => A1 fire B1; A2, A3 fire B2
manowar: A1 just shoot B3 from where you are => A1 hold, fire B3
manowar: A1 shoot the first one to come in range => A1 fire
manowar: fire at will => all always fire
trierarch: Echelon forward, A1 goes 4, A2 3, others 1 => A1 ahead 4; A2 ahead 3; A3 ahead 1
trierarch: Everybody turn north individually => A1 port 90; A2 port 90; A3 port 90
trierarch: keep the flagship out of contact => A1 evade
trierarch: A2 take B3 if you can reach, if not move up 2 => A2 attack B3 if B3 in range, otherwise ahead 2
A1 attack nearest, but not B1 => A1 attack B2
A1 and A2 to 12,20 and 12,18, facing east => A1 to 12,20 facing 90; A2 to 12,18 facing 90
A1 and A2 advance to x=14 => A1 to 14,11.9; A2 to 14,13.8
A1 in front, A2 behind => A2 follow A1
A1 ahead 3. A2 do the same as A1 => A1, A2 ahead 3
A1 ram B2, sorry B3 I mean => A1 ram B3
medieval: A1 stand by to repel boarders, nobody goes across => A1 hold
A2 turn on the spot to meet B2 bow on => A2 face B2
A1 and A3 close up either side of A2 => A1 follow A2 to starboard; A3 follow A2 to port
A2 move to 12,8 then shoot at the nearest => A2 to 12,8, fire
manowar: Hold fire til 6 in, then hull them => all fire low if enemy within 6, otherwise hold fire
A1 board the nearest enemy, A3 shoot the same ship => A1 board B1; A3 fire B1
A1 ram B2 if you can get her beam on, otherwise hold => A1 ram B2 if B2 side on, otherwise hold
Scrap the ram for A2, board B2 instead => A2 board B2
123 go straight => all ahead full
A2 oars in, he's going to try a rake => A2 hold
A2 grapple B2 but don't go over yet => A2 grapple B2
Ram B1 with 2 and 3 => A2, A3 ram B1
trierarch: A3 rejoin the line next to A2 => A3 to 7,22 facing 90
Nobody board B2, just shoot it up => all fire B2
A1 and A2 half speed, A3 full speed, all due east => A1, A2 ahead half; A3 ahead full
Nearest trireme finish off B3 with the ram => A3 ram B3
A1 rams the ship nearest A3 => A1 ram B3
A2 close on B2 shooting, but don't make contact => A2 keep 1 from B2, fire B2
All who can reach B1 ram it, rest forward 2 => all ram B1 if B1 in range, otherwise ahead 2
A2 turn right round and run for home => A2 withdraw
1-2 half speed ahead, 3 waits => A1, A2 ahead half; A3 hold
manowar: A1 high, A2 and A3 low, all on B1 => A1 fire high B1; A2, A3 fire low B1
manowar: Get A2 round behind B1 for a stern shot => A2 follow B1, fire B1
medieval: Hold fire and close the range => all keep 1 from nearest, hold fire
A2 rakes B2, A3 rams same target => A2 swipe B2; A3 ram B2
A2 rams B3 amidships. Sorry, B2 not B3 => A2 ram B2
A1 rams B2, the damaged one => A1 ram B2
A2 and A3 screen A1 => A2, A3 follow A1 as a screen
A2 keeps pace with A1 => A2 follow A1 abeam
A3 pull oars in => A3 hold
The nearest two ships ram B3 => A2, A3 ram B3
Northern two push on 3 => A2, A3 ahead 3
2 and 3 gang up on B1 => A2, A3 attack B1
A2 take B2, A3 take B3. Shooting only for now => A2 fire B2; A3 fire B3
A2 and A3 stop and wait for A1 to catch up => A2, A3 hold
Advance 2 and hold fire => all ahead 2, hold fire
Cancel A3's attack, regroup on A1 => A3 follow A1
Any ship not already fighting goes for the nearest enemy => all attack nearest
manowar: Pull A3 out, put her behind the flagship => A3 follow A1
manowar: A3 stays put and puts one in B2's waterline => A3 hold, fire low B2
A1 rams B2 if B2 exposes her flank => A1 ram B2 if B2 side on, otherwise hold
Keep bows on to the enemy and back water, all ships => all back full
A2 falls back to A1 => A2 alongside A1
A1 rests her oars, and A2 comes up either side of her => A1 hold; A2 follow A1 to port
A1 and A2 full ahead, the rest follow at half => A1, A2 ahead full; A3 ahead half
A2 stops shooting at B3, switch to B1 => A2 fire B1
A2 gives B2 arrows then boarders => A2 fire B2, board B2
Anyone who can reach B1 rams it => all ram B1 if B1 in range, otherwise hold
A1 and A2 take B1 and B2 respectively, ramming => A1 ram B1; A2 ram B2
Group 1 2 3 wheel left 45 => all port 45
The two northernmost ships forward 2 => A2, A3 ahead 2
Hold position, arrows on B2 => all hold, fire B2
manowar: A2 gets round behind B1, out of his broadsides => A2 follow B1
manowar: A2 shoots B2, A3 shoots B3, both high => A2 fire high B2; A3 fire high B3
manowar: Send A2's crew onto B2 => A2 board B2
A2 rams anything that comes within 5 => A2 ram that enemy if enemy within 5, otherwise hold
If A1 is attacked, A2 rams them => A2 ram that enemy if enemy within 0.5 of A1, otherwise hold
A2 and A3 escort A1, one each side => A2 follow A1 to starboard; A3 follow A1 to port
A2 screens A1, about 3 inches ahead of her => A2 follow A1 in the van at 3
A2 follows A1, about two inches astern => A2 follow A1 at 2
A2 shadows B2 but stays 5 inches off => A2 keep 5 from B2
A1 rams B2. Scratch that, rake him instead => A1 swipe B2
Whichever of mine is nearest B3 is to ram it => A3 ram B3
A1 shoots at B2, leaving A2 to ram B3 => A1 fire B2; A2 ram B3
A2 takes B2 in the flank => A2 attack B2
manowar: A2 fires hi at B1 => A2 fire high B1
I'm away till Tuesday so everyone rows 2 => all ahead 2
A1 rams B2, as at Salamis => A1 ram B2
A1 shoots at B2 to keep her busy => A1 fire B2
Refused flank. A1 up 4, A2 up 1 => A1 ahead 4; A2 ahead 1
Echelon: A1 forward 3, A2 forward 2 => A1 ahead 3; A2 ahead 2
A2 backs up 2, that was too close => A2 back 2
Trundle the old tub A2 over to 11,16 => A2 to 11,16
A2 expends her full movement allowance straight ahead => A2 ahead full
A2 sneakily rams B2 => A2 ram B2
trirems half speed => all ahead half
A1 rams B2, oops I meant A2 rams B2 => A2 ram B2
A1 rams B2... belay that, ram B3 => A1 ram B3
A1 forward 5, actually make it 3 => A1 ahead 3
A1 goes 2, not 4 => A1 ahead 2
A1 shoots at B2, not B3 => A1 fire B2
A1 rows 3,5 inches => A1 ahead 3.5
A1/2 half move => A1, A2 ahead half
The first two ships rush B1 => A1, A2 attack B1
Boarders away! A2 against B3 => A2 board B3
A1 v B1, A2 v B2. All ram => A1 ram B1; A2 ram B2
With the exception of A2, which halts, all ships full ahead => A1, A3 ahead full; A2 hold
A1 forward 2 this turn and next, then halt => A1 ahead 2 for 2 turns, then hold
A1 advances 2 this turn and the same next turn => A1 ahead 2 for 2 turns
A1 goes 2/turn for 3 turns => A1 ahead 2 for 3 turns
A1 turns 30 left this turn, then rows 2 => A1 port 30, next turn ahead 2
A1 45 left. Next turn she rows 3 east => A1 port 45, next turn starboard 45, ahead 3
A1 trails A2 for the next three turns => A1 follow A2 for 3 turns
A2 escorts A1, staying off her port side => A2 follow A1 to port
manowar: Keep A2 within 2 inches of the flagship => A2 follow A1
A1 closes to 3 inches from B2 and stops there => A1 keep 3 from B2
A1 moves toward B2 but doesn't attack yet => A1 keep 1 from B2
A1 grapples B2 to pin it => A1 close with B2, grapple B2
A1 runs back to my board edge => A1 withdraw
Bring A2 back to rejoin A1 => A2 follow A1
B1 within 3 of A1: A1 backs 2, else waits => A1 back 2 if B1 within 3, otherwise hold
A1, A2 to (16,8) and (16,10) respectively => A1 to 16,8; A2 to 16,10
manowar: A1 finishes off B2 with the guns => A1 fire B2
Scrap A2's standing orders => A2 clear standing
A1 keeps station on A2's left => A1 follow A2 to port
A1 rows 2 every turn => A1 ahead 2 every turn
A1 rows 2 for five turns => A1 ahead 2 for 5 turns
A1 rams B2 for 2 turns => A1 ram B2 for 2 turns
A2 rams B2 if B2 comes within 4 of A1 => A2 ram B2 if B2 within 4 of A1, otherwise hold
A1 keeps abreast of A2 => A1 follow A2 abeam
A1 goes after B2 => A1 attack B2
A1 pursue B2 => A1 attack B2
A1 ram B2, oops, board B2 => A1 board B2
Let's gang up on B2. A1 rams her => A1 ram B2
A2 rams B1 if B1 closes to 3 inches, otherwise holds => A2 ram B1 if B1 within 3, otherwise hold
Divide fire: A1, A2 on B2; A3 on B3 => A1, A2 fire B2; A3 fire B3
trierarch: A1 and A2 gang up on B2, A1 from the front => A2 attack B2; A1 attack B2
A2 from now on keep shooting => A2 always fire
A2 turns 30 left and runs at full speed => A2 port 30, ahead full
A3 to 12,20 and leave it facing south => A3 to 12,20 facing 180
A2, let the nearest one have it => A2 fire B2
manowar: A2 rams B2 and then sends the boarding party over => A2 ram B2, board B2
A2 waits a turn, then rams B1 => A2 hold, then ram B1
A1 shoots at B2; A2 and A3 at B3 => A1 fire B2; A2, A3 fire B3
Ahead 2 for all except A2, who rams B2 => A1, A3 ahead 2; A2 ram B2
A3 backs out of this wreck => A3 back full
Advance together 2 inches => all ahead 2
Would A2 kindly grapple B2 => A2 close with B2, grapple B2
A1 hunts B2 until she sinks, ramming when she can => A1 ram B2 if B2 not gone, otherwise hold
A1 and A2 row 3, A1 throws grapnels at B1 => A1 ahead 3, grapple B1; A2 ahead 3
A1 turns a quarter circle to the left => A1 port 90
A2 makes a beeline for B2 and rams => A2 ram B2
manowar: A1 and A2 on B1, aim low => A1, A2 fire low B1
A2 follows A1, who rows 3 => A1 ahead 3; A2 follow A1
A1 turns north and makes off => A1 port 90, ahead full
A1 pulls out and heads north 2 inches => A1 port 90, ahead 2
A1 turns 30 right and rows 2 on the new heading => A1 starboard 30, ahead 2
All who can reach B2 shoot at her => A1, A2, A3 fire B2
The left wing, A2 and A3, advance 3 => A2, A3 ahead 3
A1 forward 2 (two) inches => A1 ahead 2
Thanks for running the game! A1 rams B1 in the Rhodian manner => A1 ram B1
A1 rows 3. Cheers, dinner is ready => A1 ahead 3
All row 3 except A3, she waits => A1, A2 ahead 3; A3 hold
Ram B2! Use A1 and A3 => A1, A3 ram B2
Give B2 a volley from A3 => A3 fire B2
manowar: A1 fires B1 low, B2 if sunk => A1 fire low B2 if B1 gone, otherwise fire low B1
A1 ram B2 if B2 damaged, if not loose at her => A1 ram B2 if B2 damaged, otherwise fire B2
A1 boards B2 if in contact, else rams => A1 board B2 if B2 within 0.5, otherwise ram B2
A1 left 30 and on 3 => A1 port 30, ahead 3
A1 moves up to cover A2 => A1 follow A2
A1 and A2 row in line abreast 3 inches => A1, A2 line, ahead 3
manowar: A1 breaks off and runs for the western edge => A1 withdraw
manowar: A1 shoots at B2, I want his masts down => A1 fire high B2
2 and 3 ram B1 => A2, A3 ram B1
1-2 row 3, 3 waits => A1, A2 ahead 3; A3 hold
1 rams 2, 2 boards 3 => A1 ram B2; A2 board B3
A1 2 and 3 advance => A1, A2, A3 ahead full
A1 rows to 12, 3 and shoots => A1 to 12,3, fire
A3>B1 board, A2>B3 ram => A3 board B1; A2 ram B3
A2 > B3 => A2 attack B3
Everyone rams her opposite number => A1 ram B1; A2 ram B2; A3 ram B3
A1 rams the northernmost enemy => A1 ram B3
My southernmost ship backs 1 => A1 back 1
A1 rams B1, oops, B3 => A1 ram B3
A1 ahead 3, make that 4 => A1 ahead 4
A1 port, sorry, starboard 30 => A1 starboard 30
A2, I mean A3, holds => A3 hold
A1 is shot up, so she backs 2 => A1 back 2
B2 looks helpless, so A1 boards her => A1 board B2
B3 is holed. A1 attack => A1 attack B3
B3 is holed, A1 ahead 2 => A1 ahead 2
A3 is in trouble, A2 covers her => A2 follow A3
A1 rams B3, she is isolated => A1 ram B3
A1 screens A2 from B2 => A1 to 20,13.8
A1 stops B2 from reaching A2 => A1 to 20,13.8
A1 helps A2 board B3 => A1 board B3
A1 supports A2 against B3 => A1 attack B3
A1 backs up A2 => A1 follow A2
A1 rows 3 inches south of B2 => A1 to 33,10.8
A1 makes for the south-west corner => A1 to 2,2
A1 breaks off and makes for 12,15 => A1 to 12,15
A1 keeps out of ramming range of B1 => A1 evade B1
A1 pulls out of B1 and backs away => A1 back full
A1 and A2 ram B3, A1 from the left => A1, A2 ram B3
A1 and A2 in line, 1 inch apart => A1, A2 line
medieval: A1 closes to bowshot of B2 => A1 keep 4 from B2
manowar: A1 swings to bring her bow guns on B2 => A1 port 4, fire fore guns B2
manowar: A1 shoots at will at their rigging => A1 always fire, aim high
A1 turn 45 degrees to port then move full speed => A1 port 45, ahead full
A1 row 4 on a course of 120 => A1 starboard 30, ahead 4
A1 turn toward B1 and advance 3 => A1 ahead 3
A1 waits this turn and rams B2 next => A1 hold, then ram B2
A1 looses at B2 and keeps 6 away => A1 keep 6 from B2, fire B2
manowar: A1 stands 8 off B2, aiming low => A1 keep 8 from B2, fire low B2
A1 advances to within 3 of B2 => A1 keep 3 from B2
A1 to 12,15 with her prow toward B2 => A1 to 12,15, then face B2
A1 rows 3 south away from B1 => A1 starboard 90, ahead 3
manowar: A1 brings her cannon to bear on B2 => A1 fire B2
A1 trails A2 till B2 is within 4, then rams => A1 ram B2 if B2 within 4, otherwise follow A2
The bowmen on A2 loose at B1 => A2 fire B1
A1 backs 1 and turns toward B1 => A1 back 1
A1 works her way behind B2 => A1 follow B2
manowar: A1 approaches B2 => A1 keep 1 from B2
A1 rams B2 if she can, or else shoots => A1 ram B2 if B2 in range, otherwise fire B2
medieval: A1 draws alongside B2 without boarding => A1 keep 1 from B2
A1 breaks off and backs 2 => A1 back 2
A1 bears south 3 => A1 starboard 90, ahead 3
A1 comes about to port => A1 port 180
Everybody rows 3 but A2 => A1, A3 ahead 3
manowar: A1 shoots at B2, going for the hulls => A1 fire low B2
Rally at 12,15 => all to 12,15
A1 and A2 take B3 from either side => A1, A2 attack B3
A1 45 left, 3 ahead => A1 port 45, ahead 3
A1 turn left, 30 degrees => A1 port 30
A1 full ahead 30 left => A1 ahead full, port 30
A1 make a 45 degree turn to starboard, then row forward 3" => A1 starboard 45, ahead 3
A3, come left thirty degrees and give me flank speed! => A3 port 30, ahead full
A1 ahead 3 but first turn 30 left => A1 port 30, ahead 3
A1 turn left 30 before advancing 3 => A1 port 30, ahead 3
A1 advance 4 inches at full speed => A1 ahead 4
A1, all ahead full => A1 ahead full
A1 half speed => A1 ahead half
A1 row 4 => A1 ahead 4
A1 ahead 3¼ => A1 ahead 3.25
A1 ahead 3 1/2 => A1 ahead 3.5
A1 forward two and a half inches => A1 ahead 2.5
A1 back half an inch => A1 back 0.5
A1 ahead two thirds => A1 ahead 4
A1 port 45 and half speed => A1 port 45, ahead half
A1 retreat an inch => A1 back 1
A1 turn 2 points to port, ahead 3 => A1 port 22.5, ahead 3
A1 come about => A1 starboard 180
A1 turn one eighty => A1 starboard 180
A1 heading 045 speed 4 => A1 port 45, ahead 4
A1 come right to heading one eight zero => A1 starboard 90
A1 head north-east at half speed => A1 port 45, ahead half
A1 move 3 inches south => A1 starboard 90, ahead 3
A1 move 3 inches toward B1 and fire at her => A1 ahead 3, fire B1
A1 sail to (14, 18) and wait there => A1 to 14,18
A1 withdraw to the west => A1 withdraw
A1 withdraw to the north => A1 port 90, ahead full
A1 keep firing at B2 => A1 fire B2
A1 drop the corvus on B2 => A1 board B2
Form line on A2 => all line
trierarch: group A1 A2 forward 2 BW => A1-A2 ahead 8
trierarch: 1 PIP: A1+A2 ahead three lengths => A1-A2 ahead 3
trierarch: A2 into B2's flank => A2 attack B2
manowar: A1 get behind B1 and rake => A1 follow B1, fire B1
manowar: A1 hold, fire at whatever bears => A1 hold, fire
A1 ram and board B3 => A1 ram B3, then board B3
A1 please ram B3 then B2 => A1 ram B3, then ram B2
A1 sail to 14,18 and face north => A1 to 14,18 facing 0
A1 go to 14,18, then head north 4 inches => A1 to 14,18, then facing 0, then ahead 4
A1 ahead 3 and ram B1 next turn => A1 ahead 3, then ram B1
A1 ram B3, or else B2 if B3 is sunk => A1 ram B3 or B2
A1 fire at B2, if sunk B3 => A1 fire B3 if B2 gone, otherwise fire B2
A1 kindly ram B3, or B2 if B3 is sunk => A1 ram B3 or B2
A1 go for B3, failing that B2 => A1 attack B3 or B2
A1 ram B3; if she is already sunk, B2 => A1 ram B3 or B2
A1 ram B1 if you can, otherwise hold position => A1 ram B1 if in range, otherwise hold
A1 hold until B1 comes within 4, then ram her => A1 ram B1 if B1 within 4, otherwise hold
If B1 comes within 5", A1 rams her, or else waits => A1 ram B1 if B1 within 5, otherwise hold
A1 attack B1. Retreat if you catch fire. => A1 withdraw if self burning, otherwise attack B1
A1 don't fire unless B1 is within 3 => A1 hold fire if B1 not within 3, otherwise fire
A1 remain at least 7 from B3 => A1 keep at least 7 from B3
A1 close to within 3 of B1 and shoot => A1 keep 3 from B1, fire B1
A1 fall in behind A2 => A1 follow A2
A1 turn to face B2 => A1 face B2
A1 avoid B2 => A1 evade B2
A1 flee from B2 => A1 keep 40 from B2
manowar: A1 stay at long range from B1 => A1 keep 9 from B1
manowar: A1 give B2 the bow guns => A1 fire fore guns B2
manowar: A1 bow chasers on B1, aim for the rigging => A1 fire fore guns B1, aim high
manowar: A1 come round onto the other tack => A1 tack
trierarch: A3 face west => A3 facing 270
trierarch: A2 and A3 form column behind A1 => A2 follow A1; A3 follow A2
Right, A2 is going to go flat out and ram B3 if she possibly can. => A2 ram B3
a1 foward 3 and shoot arows at b1 => A1 ahead 3, fire B1
A1 back 2 because B1 looks nasty => A1 back 2
A1 backs oars to get clear of B2 => A1 back full
A1 should try to dodge B2's ram => A1 evade B2
A1 goes for B2, or B3 if that's too far => A1 attack B2 or B3
A1 rams B1, and if she can't, holds => A1 hold if B1 not in range, otherwise ram B1
A1 slips between B1 and B3 => A1 to 33,13.8
Let's concentrate fire on B2 => all fire B2
A1 is on fire so she'll stop => A1 hold
A1 please sail to 14,18 facing north => A1 to 14,18 facing 0
manowar: A1 sails up alongside B1 and shoots at her sails => A1 keep 1 from B1, fire high B1
The fleet will advance eastward in line abreast at cruising speed => all line, ahead half
A1 is to attack B2; should B2 already be sunk, she is to attack B3 => A1 attack B2 or B3
Should B1 close, A1 evades, else holds => A1 evade if B1 in range, otherwise hold
A1 is to approach no nearer than twelve inches to any enemy => A1 keep 12 from nearest
A1 is to shoot at B1 from a distance of three inches => A1 keep 3 from B1, fire B1
A1 to A3 will form line ahead, A2 leading => A1 follow A2; A3 follow A1
A1 is to grapple B1 but not to shoot => A1 grapple B1, hold fire
A1 will disengage and withdraw eastward => A1 ahead full
If grappled, A1 is to cut herself free => A1 always cut grapnels
A2 will attack the enemy triremes => A2 attack B2
A2 is to take station two inches off the port beam of A1 => A2 to 7,14.4 facing 90
A1 attack B3, or B2 if B3 is grappled => A1 attack B2 if B3 grappled, otherwise attack B3
A1 should run for it if she is damaged => A1 withdraw if damaged, otherwise hold
A1 and A2 archers all target B3 => A1, A2 fire B3
A1 hit B2 at ramming speed, A2 same on B3 => A1 ram B2; A2 ram B3
A2 and A3 follow A1 in column => A2 follow A1; A3 follow A2
A2 hold fire and stay within 3" of A1 => A2 follow A1, hold fire
A2 board B1, if someone else has taken her B3 => A2 board B1 or B3
Squadron A2 and A3 to advance => A2, A3 ahead full
A1 waits. Should any enemy come within 4, retreat. => A1 withdraw if enemy within 4, otherwise hold
medieval: A3 come alongside A2 and lash on => A3 alongside A2, lash
Full speed ahead, A1! => A1 ahead full
Could you please have A1 ram B2 at full speed? => A1 ram B2
I'd like A2 to close with B3 and board her => A2 board B3
A2 get alongside B3 and grapple her => A2 close with B3, grapple B3
A2 rake the oars of B2 => A2 swipe B2
A1 attack B1's oars => A1 swipe B1
A1 ram B1 in the stern => A1 ram B1 from astern
A2 rams the nearest enemy => A2 ram B2
A1 shoot flaming arrows at B2 => A1 fire arrows B2
A1 hit B2 with arrows => A1 fire B2
Ram B1 with A1 and board B2 with A2 => A1 ram B1; A2 board B2
Move A1 forward 3 and turn A2 left 30 => A1 ahead 3; A2 port 30
A1 ram B1, A2 B2, A3 likewise => A1 ram B1; A2 ram B2; A3 ram B2
A1 ram B1. A2 board her. => A1 ram B1; A2 board B1
fleet advance => all ahead full
all triremes full ahead => all ahead full
A1 to A3 back water 1 inch => all back 1
all ships advance at full speed in line abreast => all line, ahead full
everyone except A2 advance 2 => A1, A3 ahead 2
all but A1 hold => A2, A3 hold
all hold except A2, who rams B1 => A1, A3 hold; A2 ram B1
A1 ram B1, everyone else hold position => A1 ram B1; A2, A3 hold
A2 ram B1; the rest advance => A2 ram B1; A1, A3 ahead full
A1 hold your fire and don't move => A1 hold, hold fire
A1 stop firing => A1 hold fire
nobody shoot => all hold fire
A1 attack B1 but do not ram => A1 board B1
manowar: A1 fire at B1's rigging => A1 fire high B1
manowar: A1 ram and board B3 => A1 ram B3, board B3
manowar: A1 row 3 and fire all guns at B2 => A1 oars, ahead 3, fire B2
manowar: A1 turn 90 degrees left on the spot => A1 spin port 90
manowar: A2 goes first => A2 move first
manowar: the flagship attacks the enemy flagship => A1 attack B1
medieval: A1 head north at half speed => A1 port 45, ahead 1, port 45, ahead 2
medieval: A1 hard to port => A1 port 45, ahead full
medieval: A1 lay alongside B2, grapple and board => A1 board B2, grapple B2
trierarch: A1-A3 wheel 45 degrees to the left => A1-A3 port 45
trierarch: the whole line advances at half speed => all ahead half
Pull A2 out of the fight => A2 evade
Hold A3 back, and bring A2 about => A3 hold; A2 starboard 180
Leave A1 where she is => A1 hold
Send A1 and A2 after B3 to ram her => A1, A2 ram B3
manowar: A1 let B2 have it => A1 fire B2
manowar: A1 take down B2's masts => A1 fire high B2
A2 stay out of B1's way => A2 evade B1
B3 is A2's target, ram her => A2 ram B3
I want B3 rammed by A2 => A2 ram B3
Target for A1 is B2, board => A1 board B2
Target B2: A1 rams, A2 shoots => A1 ram B2; A2 fire B2
A1 and A2 ram B3 and B1 respectively => A1 ram B3; A2 ram B1
Two inches astern for A1, half speed for A2 => A1 back 2; A2 ahead half
Except for A1, everyone hold => A2, A3 hold
all advance 3 (not A2) => A1, A3 ahead 3
ships 1-2 ahead 2 => A1, A2 ahead 2
A1 ahead 4 and the rest follow her => A1 ahead 4; A2, A3 follow A1
A1 moves 3 after turning 45 left => A1 port 45, ahead 3
A1 forward an inch and a half => A1 ahead 1.5
A1 go to x=12 y=20, facing N => A1 to 12,20 facing 0
A1 turn 45 right then fire at B2 => A1 starboard 45, fire B2
A1 do a 180 => A1 starboard 180
A1 passes => A1 hold
A1 trun lfet 45 => A1 port 45
A1 marines onto B1 => A1 board B1
A1 ramming speed toward B2 => A1 ram B2
Get A1 away from the fighting => A1 keep 40 from nearest
A1 turn toward B3 and ram it => A1 ram B3
A1 come to 090 => A1 facing 90
A2 in line behind A1 => A2 follow A1
A1 ram B1; ditto A2 => A1, A2 ram B1
A1 wait for B3 to come within 3, then ram => A1 ram B3 if B3 within 3, otherwise hold
A1 get within 3 of B2 => A1 keep 3 from B2
A1 if not grappled, row 3, else cut free => A1 ahead 3 if self not grappled, otherwise cut
manowar: A1 fire from the bow at B2 => A1 fire fore guns B2
manowar: A1 aim high at B2 => A1 fire high B2
A1 hold off ramming, shoot B2 => A1 fire B2
A1 hold off on shooting => A1 hold fire
A1 stay back from B2 => A1 evade B2
A1 inch forward => A1 ahead 1
A1 come alongside B2 => A1 close with B2
A1 left 45, A2 right 45, then both ahead 2 => A1 port 45, ahead 2; A2 starboard 45, ahead 2
A1 ahead 3, A2 only 2 => A1 ahead 3; A2 ahead 2
A1 do not engage, fall back 2 => A1 back 2
A1 fire B1 or B2 => A1 fire B1 if B1 in range, otherwise fire B2
A1 charges forward 5 => A1 ahead 5
A1 strikes north for 3 inches => A1 port 90, ahead 3
A1 barrels into B2 => A1 ram B2
A1 holds her missiles => A1 hold fire
A1 goes with A2 => A1 follow A2
A1 facing north at 12,15 => A1 to 12,15 facing 0
A1 to 12,15, prow south => A1 to 12,15 facing 180
B2 takes a volley from A3 => A3 fire B2
Hiya! A1 tries to board B2, ta => A1 board B2
A1 swordsmen onto B2 => A1 board B2
manowar: A1 send boarders over to B2 => A1 board B2
manowar: A1 hard a-starboard 45 degrees => A1 starboard 45
manowar: A1 bow guns, low, target B2 => A1 fire fore guns B2, aim low
A1 fires her arrows at B2 => A1 fire B2
A3 ram B1 or B2, whichever is closer => A3 ram B2
A3 board the nearer of B1 and B2 => A3 board B2
From A1 to A3, ahead 2 => all ahead 2
A1 move to 5 inches from B3 => A1 keep 5 from B3
A1 neither moves nor shoots => A1 hold, hold fire
A1 dodge B1 and B2 => A1 evade
General retreat! => all withdraw
A1: B2 within 5? Board her. Otherwise wait => A1 board B2 if B2 within 5, otherwise hold
A1 to 12,15, ending with her prow to the north => A1 to 12,15 facing 0
A1 to 12,15 and leave her pointing south => A1 to 12,15 facing 180
A1 back watre 2 => A1 back 2
Board B2 with everything except A1 => A2, A3 board B2
A1 presents her beak to B2 => A1 face B2
manowar: A1 blast the sails off B2 => A1 fire high B2
manowar: A1 shoot at B2, low not high => A1 fire low B2
trierarch: A1 ahead 2 and no arrows => A1 ahead 2
A1 keeps her heading and rows 4 => A1 ahead 4
A1 ahead 4, no turning => A1 ahead 4
A1 flings grapnels at B2 => A1 close with B2, grapple B2
A1 assault B2 with marines => A1 board B2
A1 plot a course to 12,20 => A1 to 12,20
A1 turn right till she faces south => A1 starboard 90
A1 find the nearest enemy and ram it => A1 ram B1
manowar: A1 bow guns on B2, hull shots => A1 fire fore guns B2, aim low
A1 run if damaged, else ram B2 => A1 withdraw if damaged, otherwise ram B2
A1 rams B1, nobody else moves => A1 ram B1; A2, A3 hold
A1 rams B1 and the other two hold => A1 ram B1; A2, A3 hold
A1 aside, everyone backs 1 => A2, A3 back 1
A1 board B2 after ramming her => A1 ram B2, then board B2
A1 if B2 can't move board, else ram => A1 board B2 if B2 immobile, otherwise ram B2
A1 if unhurt ram B2, if damaged flee => A1 ram B2 if self not damaged, otherwise withdraw
A1: within 4 of B2, ram; else wait => A1 ram B2 if B2 within 4, otherwise hold
medieval: A1 goes 3 east by oar => A1 ahead 3
If A1 can reach B2 she rams, or else waits => A1 ram B2 if B2 in range, otherwise hold
A1 hooks left 45 => A1 port 45
A1 turns her archers on B2 => A1 fire B2
A1 fires at B2 to sink her => A1 fire B2
A1 mans the oars and pulls 3 east => A1 ahead 3
A1 seizes B2 with hooks => A1 close with B2, grapple B2
A1 waits if B2 is nearer than 4, else rows 2 => A1 hold if B2 within 4, otherwise ahead 2
B2 over 6 off? Then A1 rows 2, else rams her => A1 ahead 2 if B2 not within 6, otherwise ram B2
A1 ram B2 unless she herself is hurt, then flee => A1 withdraw if self damaged, otherwise ram B2
A1 away from B2 at top speed => A1 keep 40 from B2
A1 falls back from the enemy => A1 keep 40 from nearest
A1 confronts B2, nothing else => A1 face B2
manowar: Go for the rigging: A1 at B2 => A1 fire high B2
manowar: A1 row, no sails, 3 ahead => A1 oars, ahead 3
A1 stalk B2 => A1 follow B2
A1 shadow B2 from 7 inches => A1 keep 7 from B2
A1 never closer than 6 to B2 => A1 keep 6 from B2
A1 mustn't let B2 get within 4 => A1 keep at least 4 from B2
A1 don't let B1 ram you => A1 evade B1
A1 shoot B2 but no ramming => A1 fire B2
A1 ignore B2 and ram B3 => A1 ram B3
A1 ram B1 (B3 if B1's sunk) => A1 ram B1 or B3
A1 ram B1, with B3 as backup => A1 ram B1 or B3
A1 shoot B1, or B2 if out of range => A1 fire B2 if B1 not in range, otherwise fire B1
A1 board B2 if it's immobile, ram it if not => A1 board B2 if B2 immobile, otherwise ram B2
A1 ram B2 if range < 4, else wait => A1 ram B2 if B2 within 4, otherwise hold
A1 if B2 is 6 or more away row 4, else ram it => A1 ahead 4 if B2 not within 6, otherwise ram B2
A1 ram B2 if you can reach it, if not back 1 => A1 ram B2 if B2 in range, otherwise back 1
A1 if B2 is grappled board B3, else just board B2 => A1 board B3 if B2 grappled, otherwise board B2
manowar: A1 mend if damaged, else attack B2 => A1 hold if damaged, otherwise attack B2
A1 shoots B2 and mustn't let her get close => A1 evade B2, fire B2
A1's bowmen engage B2 => A1 fire B2
A1's marines attack B2 => A1 board B2
manowar: A1 swings to face B3 and shoots => A1 face B3, fire B3
A1 rams B2 unless A3 has sunk her, else waits => A1 ram B2 if B2 not gone, otherwise hold
A1 if we're hurt flee, else ram B2 => A1 withdraw if self damaged, otherwise ram B2
A1 rows 3 at 30 degrees to port => A1 port 30, ahead 3
A1 towards B2 => A1 port 4, ahead full
A1 rows over and hooks B2 => A1 close with B2, grapple B2
manowar: A1 turns broadside to B1 => A1 starboard 90, fire B1
manowar: A1 rams B2, firing at point blank range => A1 ram B2, fire B2
medieval: A1 stands off and shoots at B2 => A1 keep 4 from B2, fire B2
medieval: A1 gets within range of B2 => A1 keep 4 from B2
A1 pursues B2, shooting => A1 follow B2, fire B2
A1 chases B2 and boards => A1 board B2
A1 rows 3 to get near B2 => A1 ahead 3
A1 backs 2, B1 is too close => A1 back 2
A1 and A2 go for B3, A1 rams and A2 boards => A1 ram B3; A2 board B3
A1 waits for B2 to come and then rams => A1 ram B2 if B2 in range, otherwise hold
A1 leaves B1 and boards B2 => A1 board B2
A1 breaks off the attack on B2 => A1 evade B2
A1 only defends, no ramming => A1 hold
A1 rams whichever of B2 and B3 is nearer => A1 ram B2
medieval: A1 and A2 form line abreast => A1, A2 hold
A1 and A2 row 3, and A1 then turns 30 left => A2 ahead 3; A1 ahead 3, port 30
A1 advances to 4 inches from B2 => A1 keep 4 from B2
manowar: A1 engages B2 at long range => A1 keep 9 from B2, fire B2
A1 drops back behind A2 => A1 follow A2
If B2 is within 4 of A1, she rams, or else waits => A1 ram B2 if B2 within 4, otherwise hold
Let A1 go ahead 2 => A1 ahead 2
A1 rams B2, and A2 supports her by shooting => A1 ram B2; A2 fire B2
A1 rows 2 north, and A2 south for the same distance => A1 port 90, ahead 2; A2 starboard 90, ahead 2
manowar: A1 stays put and turns 45 left => A1 spin port 45
A1 turns about and retires 1 => A1 starboard 180, ahead 1
A1 rows 2 a turn for two turns => A1 ahead 2 for 2 turns
I'd be glad if my three triremes would wait => all hold
A1 backs 2, as B1 looks nasty => A1 back 2
manowar: A2 and A3 form column behind the flagship => A2 follow A1; A3 follow A2
a1 w/ a2 ram b3 => A1, A2 ram B3
a1 turn n face b2 => A1 face B2
every1 bck 1 => all back 1
A1 approaches to B2 at a distance of 3 => A1 keep 3 from B2
A1 wears round to the south => A1 starboard 90
Turn 3: A1 rams B2 like a thunderbolt => A1 ram B2
A1 heads for the middle => A1 to 20,15
A1 looses her arrows at B2 => A1 fire B2
A1 cruises ahead => A1 ahead half
A1 on B2, A2 on B1, all ramming => A1 ram B2; A2 ram B1
A1 rams B1 and so on => A1 ram B1; A2 ram B2; A3 ram B3
A1 shifts her fire from B1 to B3 => A1 fire B3
A1 rows to 20,20 via 12,22 => A1 to 12,22, then to 20,20
A1 turns to face B3, no movement => A1 face B3
A1 chases B2 till you have boarded her => A1 board B2
1 and 2 both ram B3 => A1, A2 ram B3
Standing order for A2: shoot => A2 always fire
medieval: A1 and A2 get back into line => A1, A2 hold
A1 swings out wide to the south => A1 starboard 90, ahead full
A1 on B2, A2 on B3, grapple and board => A1 board B2, grapple B2; A2 board B3, grapple B3
A1 rows 2, A2 waits, A3 the same as A1 => A1, A3 ahead 2; A2 hold
A1 rakes B2, and A2 follows up with the ram => A1 swipe B2; A2 ram B2
A1 turns 30 left, rows 2 and straightens up => A1 port 30, ahead 2, starboard 30
A1 advances till 4 inches from B1 => A1 ahead full if B1 not within 4, otherwise hold
medieval: A2 ties up to the flagship => A2 lash A1
A1 north, A2-A3 east, all three slowly => A1 port 90, ahead half; A2, A3 ahead half
A1 shoots at B2 for two turns => A1 fire B2 for 2 turns
A1 backs 1 without turning her round => A1 back 1
A1 crashes straight into B2 => A1 ram B2
manowar: A1 draws up beside B2 and boards => A1 board B2
A2 sticks within 2 inches of A1 => A2 follow A1
A1 goes straight for 3 inches => A1 ahead 3
A1 rows to 15 across, 20 up => A1 to 15,20
A1 waits one turn, then rams B2 => A1 hold, then ram B2
manowar: A1 turns so that her side faces B1 => A1 starboard 90, fire B1
A1 rams B2, with A2 following her => A1 ram B2; A2 follow A1
A1 does a U-turn to the left to face west => A1 port 180
A1 shoots at B2 every turn => A1 fire B2 every turn
A1 rows toward B2, but stays 3 inches away => A1 keep 3 from B2
A1 rows 2, and next turn 2 more => A1 ahead 2, next turn ahead 2
A2 assists A1's attack on B1 => A2 attack B1
A1 turns 90 left to face north => A1 port 90
manowar: A2 keeps station 3 inches astern of the flagship => A2 follow A1 at 3
A1 turns 30 left, and full speed for two turns => A1 port 30, ahead full, next turn ahead full
A1 sheers off to the south => A1 starboard 90, ahead full
manowar: A1 pivots on the spot to face north => A1 spin port 90
A1 goes about, 16 points => A1 starboard 180
All form column on A1 and row 2 => A1 ahead 2; A2 follow A1; A3 follow A2
A1 rows 2 a turn till B1 is within 5 => A1 ahead 2 if B1 not within 5, otherwise hold
Advance 2 a turn for two turns => all ahead 2 for 2 turns
Ramming speed! Everyone hits B2 => all ram B2
A1 turns about and heads back west 1 => A1 starboard 180, ahead 1
manowar: A1 shoots at their flagship, B1 => A1 fire B1
A1 rows 2, and the rest keep level with her => all ahead 2
A2 helps A1 by ramming B1 => A2 ram B1
manowar: A3 moves next to A2, on her right => A3 to 7,12.2 facing 90
A1 waits, the other two advance 2 => A1 hold; A2, A3 ahead 2
A1 advance 3 but do not ram => A1 ahead 3
The archers on A1, A2 and A3 shoot at B2 => all fire B2
A1 and A2 ram B2, A2 going in first => A1, A2 ram B2
manowar: Till further orders, A1 shoots high => A1 always aim high
A1 rows 2 now and 3 next turn, then waits => A1 ahead 2, next turn ahead 3
trierarch: A1 rows 2 and then halts => A1 ahead 2, then hold
Turn 1: A1 rows 2. Turn 2: A1 rams B2 => A1 ahead 2, then ram B2
A1 rows to 12,15, ending on a northerly course => A1 to 12,15 facing 0
manowar: The flagship gives B2 a broadside => A1 fire B2
manowar: A1 shoots high at B2, not low => A1 fire high B2
A1 looses at B2; A2 shoots at the same one => A1, A2 fire B2
A1 rows 2 (typed on a bus) => A1 ahead 2
manowar: A3 comes up level with A2 => A3 to 7,15.7 facing 90
A1 rams B2, then moves on to B3 => A1 ram B2, then ram B3
All row 2, keeping station on A1 => all ahead 2
A1 targets B2 at ramming speed => A1 ram B2
All form column on A1 at intervals of 2 inches => A2 follow A1 at 2; A3 follow A2 at 2
A1 steers north, A2 south, 2 inches each => A1 port 90, ahead 2; A2 starboard 90, ahead 2
A1 gets behind B2 and stops 3 inches off her stern => A1 follow B2 at 3
A1 breaks off, and gets away from B1 => A1 keep 40 from B1
medieval: Back into line, everyone => all hold
A1 rows 2 and shoots B2 for two turns => A1 ahead 2, fire B2 for 2 turns
A1 shoots B1, A2 shoots B2, neither moves => A1 hold, fire B1; A2 hold, fire B2
A2 sticks with A1, 2 inches off her stern => A2 follow A1 at 2
A1 closes to 5 from B1, no closer => A1 keep 5 from B1
A1 hits B2 head on while A2 goes for its side => A1, A2 attack B2
A1 rows 2. Turn 2 points to port => A1 ahead 2, port 22.5
A1 rows 2 north for three turns => A1 port 90, ahead 2, next turn ahead 2 for 2 turns
A1 waits two turns, then rams B2 => A1 hold for 2 turns, then ram B2
A1 rams B2, and next turn backs 2 => A1 ram B2, then back 2
manowar: A1 shoots low till I say otherwise => A1 always aim low
A1 peels off to 12,25 => A1 to 12,25
A1 north and A2 south, 2 inches each => A1 port 90, ahead 2; A2 starboard 90, ahead 2
A3 backs 1, her bow to the enemy => A3 back 1
A1 leads and the others fall in astern => A2 follow A1; A3 follow A2
Odd numbers row 2 => A1, A3 ahead 2
A1 rows toward B1 but stops 2 inches short => A1 keep 2 from B1
Wretched commute today, A1 rams B2. What a tedious week! => A1 ram B2
manowar: Concentrate on B2 with guns. A1 shoots high => A2, A3 fire B2; A1 fire high B2
A1 shoots at B2, then hooks her if close enough => A1 fire B2, grapple B2
"""  # noqa: E501


@pytest.mark.parametrize(("game", "typed", "meant"), list(rows(READINGS)))
def test_plain_words_are_read_as_meant_and_said_back(game, typed, meant):
    checked = battle(game).check(typed)
    assert (checked.draft, checked.problems) == (battle(game).draft(meant), ())
    assert any(note.startswith("Read as “") for note in checked.notes)


QUESTIONS = """
Leave B1 alone. A2 ram B2, the others ram the nearest => might not leave B1 alone
trierarch: Leave B1 alone, A2 attack B2 and the rest attack => might not leave B1 alone
trierarch: Everyone except A3 advance, but nobody past x=17 => what is to be done instead
Everyone forward 3 but A1 is not to ram => what is to be done instead
A2 goes only half that distance => as a number
A1 steer north by south => no point of the compass
A2 chase B3, steer clear of B2 => That may mean
A2 oars in if B1 tries a rake => No rule lets a ship draw in her oars
trierarch: Shift the whole fleet 3 north => no sidestep
A2 same as A1 => A1 has no orders to copy
A1 rams the most damaged enemy => No enemy is damaged
A1 holds, then she gybes => “gybes”
tubs full speed, A1 half => “tubs”
A1 rams B2 next turn => in this turn
A1 holds, everyone ahead 3 => gives A1 two moves
A1 pretends to ram B2 => “pretends”
A1 eschews ramming B2 => “eschews”
A1 rams B2 tomorrow => “tomorrow”
A1 goes ahead 3 furlongs => “furlongs”
A1 goes diagonally 3 inches => “diagonally”
A1 shoots at the lighthouse => “lighthouse”
A1 rows to the island => “island”
A1 rows 3, turn a smidge => “smidge”
A1 rows 3 and torpedoes B2 => “torpedoes”
Zeus and A1 ram B2 => “Zeus”
The leaky ships back water => “leaky”
A1 attacks B2, don't scratch her => “scratch”
A1 advances until x=14 => both of its numbers
Ram B1 with A1 if B1 is within 3, A2 on B2 => which enemy
manowar: All guns on their flagship: A2 rams => “A2” belongs
A2 boards B1 if the hooks bite, otherwise she shoots => waits on the dice
A1 sends half her men across to B1 => half her crew
A1 advance until she reaches x = 16 => both of its numbers
manowar: A1 closes with B2 => “attack” or “approach”
A1 circles left => how far
A1 kindly turn left => how far
A1 please turn 30 => which way
A1 move 3 inches to port => how far
A1 please go left 3 => sideways
A1 please ram B1 and B2 => one target
A1 ram the enemy trireme => may be B1, B2 or B3
A1 do not ram B1 => what is to be done instead
A1 don't fire at B1 => cannot be told to spare one ship
A1 advance but do not ram => what is to be done instead
A1 do not ram and board B1 => how far “do not” reaches
A1 ram B1 before she escapes => “before”
A1 hold while B1 advances => “B1”
A1 wibble A2 at 3 inches => “wibble”
A1 please ahead 3 and ram B1 => cannot both be done
A1 kindly ram B1 next turn => in this turn
A1 charge B1 if she turns => A condition is on range
B1 closes, A1 evades => “B1”
A1 please regroup => Say where
A1 please ram or shoot B3 => which one
A1 attack the leading enemy ship => “leading”
A1 and A2 row 3 apart => which way “apart”
A1 engage B2 at a distance => say “fire”
A1 waits for A2 to ram B2 => may mean
A1 quick, grapple B2 => “quick”
A1 full volley at B2 => “full”
A1 flat out at B2 => “toward”
A1 ram the ship behind B2 => by her code
A1 turn from east to north => “east”
A1 go with A2 to 12,15 => “A2”
medieval: A1 sets B2 ablaze => neither Greek fire nor
A1 carries on as planned => “as planned”
A1 shoots at short range => Name the enemy
A2 trails A1, heading west => “west”
A1 rams whoever comes near => how near
A1 turns about and runs => a turn and a run
A1 goes on with the fighting => “the fighting”
A1 rows north, then east 2 => how far
A1 rams B1, no wait => take back
A2 does the same as last turn => had no order in the last turn
A1 rams the weakest enemy => several ways
A1 rams the biggest enemy => may be B1, B2 or B3
A1 boards the ship she is touching => in contact with no enemy
A1 rams B2 if B2 exposes her stern => A condition is on range
medieval: A1 gets alongside B1 and grapples, but does not board => are one order
A1 shoot the paint off B2 => “paint”
A1 kindly ram B2 withdraw => may mean
A1 find and board => which ship
A1 head 400 => 360
everyone except A1, A2 and A3 hold => no ship
A1 please dance => “dance”
trierarch: A1 ram B2 and don't board => are one order
trierarch: A1 open fire => no such order
A1 rams B2, A2 in support => “attack” or “follow”
A1 outflanks B2 => “attack” or “approach”
A1 rows at B2 => “toward”
manowar: A1 concentrates on B2 => “attack” or “fire”
A1 lets B2 pass, then rams her => “B2”
A1 fights off B2 => “evade”
A1 gets ready to back water => Say when
A1 moves to block B2 => whom she is to shield
medieval: all form column and advance => which ship leads
Tubs ahead 2, A1 to A3 that is => Tubs
A1 turns about and falls back 2 => ahead or astern
A1 holds till B2 is sunk, then rams B2 => is gone
A1 catches up => which ship
Archery rota: A1 at B1, A2 at B2 => “rota”
A1 cut all moorings, then back 2 => “moorings”
A2 and A3 follow on astern => “follow”
If A1 is damaged, A2 rams that ship => by what she does
A1 turns 45 left, pivoting on A3 => “A3”
A2 shoots whoever A1 is fighting => A1 is in contact with no enemy
A1 catches up with the line => “line”
manowar: A2 comes alongside the flagship => ours or theirs
A1 rows 2, etc => how “etc” goes on
A1 leaves B2 => instead
A1 rows to the middle of their line => “to the middle”
The two triremes wait => which “two”
A1 advances, but must not outrun A2 => “A2”
All form a wedge => No order forms
A1 rows 3, waggling => “waggling”
A1 gets clear and turns around => cannot both be done
A1 rams the enemy on the right => by her code
A1 if B1 approaches A2, ram her, else wait => say the range
A1 does not move unless B1 is within 3 => in each case
manowar: A1 fires the other broadside => “other”
manowar: A1 shoots right at B2 => “straight”
"""


@pytest.mark.parametrize(("game", "typed", "cause"), list(rows(QUESTIONS)))
def test_what_is_unclear_is_refused_with_the_cause(game, typed, cause):
    assert cause in problem(battle(game), typed).reason


def test_to_lay_alongside_and_grapple_is_said_to_be_boarding_where_contact_is_a_melee():
    checked = battle("medieval").check("A1 gets alongside B1 and hooks her")
    assert checked.draft == battle("medieval").draft("A1 board B1, grapple B1")
    assert "ships that touch fight" in checked.notes[0]


def test_the_ship_that_she_touches_is_found_and_a_crossed_line_is_asked_about():
    beam = battle("ancient").table.ships["A1"].hull.beam
    trial = sea(
        "ancient",
        A1=trireme((7, 10), 90),
        A2=trireme((7, 20), 90),
        B1=trireme((30, 25), 270),
        B2=trireme((7, 10 + beam), 270),
    )
    assert trial.check("A1 boards whichever one is touching her").draft == "A1 board B2"
    assert "which enemy is opposite A1" in problem(trial, "A1 rams her opposite number").reason


def test_to_come_about_is_asked_about_if_she_could_tack():
    ship = partial(ship_class("wolfship"), rank="flagship")
    trial = sea("manowar", A1=ship((7, 15), 90), B1=ship((33, 15), 270))
    assert "“tack”" in problem(trial, "A1 comes about").reason


def test_a_tack_is_held_to_the_way_that_the_wind_allows():
    ship = partial(ship_class("wolfship"), rank="flagship")
    trial = sea("manowar", A1=ship((7, 15), 90), B1=ship((33, 15), 270))
    assert trial.table.wind == 0
    assert trial.draft("A1 tacks to starboard") == trial.draft("A1 onto the port tack") == "A1 tack"
    assert trial.draft("A1 tacks onto west") == "A1 tack, then facing 270"
    assert "to starboard" in problem(trial, "A1 tacks to port").reason
    assert "not beyond it" in problem(trial, "A1 tacks onto north-east").reason


def test_a_line_is_formed_by_points_where_the_game_has_no_order_for_it():
    galley = ship_class("galley")
    places = {"A1": (5, 20), "A2": (10, 15), "A3": (7, 8), "B1": (33, 15)}
    trial = sea("medieval", **{code: galley(at, 90) for code, at in places.items()})
    apart = 2 + trial.table.ships["A1"].hull.beam
    north, south = round(15 + apart, 1), round(15 - apart, 1)
    assert trial.draft("A1 and A3 form line abreast on A2, 2 inches apart") == trial.draft(
        f"A1 to 10,{north} facing 90; A3 to 10,{south} facing 90"
    )


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("A1 and A2 ram B2 from both sides", "“from both sides” is left to her captain"),
        ("Dreadful weather, A1 rows 3", "“Dreadful weather” is taken to be no order"),
        ("A1 shoots at B2 and then rows 3", "move before they shoot"),
    ],
)
def test_what_an_order_cannot_carry_is_told(typed, told):
    assert told in battle("ancient").check(typed).notes[0]


def test_a_ship_that_is_sent_away_goes_though_she_is_in_no_danger():
    trial = sea("ancient", A1=trireme((12, 10), 270), B1=trireme((35, 10), 270))
    before = trial.gap("A1", "B1")
    trial.play("A1 gets away from B1", "B1 hold")
    assert trial.gap("A1", "B1") > before + 3


@pytest.mark.parametrize(
    ("typed", "east", "north"),
    [
        ("A1 moves to the left of A2", 0, 1),
        ("A1 gets in front of A2", 1, 0),
        ("A1 crosses B2's stern", 1, 0),
        ("A1 crosses B2's T", -1, 0),
    ],
)
def test_a_place_by_a_ship_is_a_point_on_that_side_of_her(typed, east, north):
    trial = battle("manowar")
    other = trial.table.ships["A2" if "A2" in typed else "B2"].pose.point
    point = map(float, trial.draft(typed).split()[2].split(","))
    offsets = [round(to - at, 1) for to, at in zip(point, other, strict=True)]
    assert [(each > 0) - (each < 0) for each in offsets] == [east, north]


def test_ships_that_keep_together_go_at_the_pace_of_the_slowest():
    heavy = ship_class("quinquereme")
    trial = sea("ancient", A1=trireme((7, 10), 90), A2=heavy((7, 12), 90), B1=trireme((30, 9), 270))
    assert trial.draft("All advance, keeping together") == trial.draft("all ahead 4")
    assert trial.draft("A1 advances at A2's speed") == "A1 ahead 4"


def test_ships_are_told_apart_by_their_oars_and_their_broadsides():
    great, wolf = ship_class("greatship"), ship_class("wolfship")
    ours = {"A1": great((7, 11), 90, rank="flagship"), "A2": wolf((7, 14), 90)}
    trial = sea("manowar", **ours, B1=wolf((33, 11), 270), B2=wolf((33, 14), 270))
    assert trial.draft("Oared ships wait") == trial.draft("The galleys wait") == "A2 hold"
    assert trial.draft("A1 lets fly, B2 to port and B1 to starboard, all low") == trial.draft(
        "A1 fire port broadside B2, fire starboard broadside B1, aim low"
    )


def test_a_plan_of_shooting_alone_is_stored_in_words_that_can_be_read_again():
    draft = battle("ancient").draft("A1 fire B1, next turn fire B2")
    assert battle("ancient").draft(draft) == draft == "A1 fire B1, next turn fire B2"


def test_a_plot_that_might_ram_does_not_obey_an_order_not_to():
    trial = sea("ancient", A1=trireme((7, 10), 90), B1=trireme((14, 10), 270))
    assert "instead" in problem(trial, "A1 advance 3 but do not ram").reason


def test_a_refusal_by_the_rules_says_how_the_words_were_read():
    found = problem(battle("ancient"), "A1 row nine inches")
    assert found.reason.startswith("Read as “A1 ahead 9”. A1 has 6 inches")
    assert found.suggestion == "A1 ahead 6"


@pytest.mark.parametrize(
    "typed",
    ["A1 siphon on B1", "A1 spray B1 with Greek fire", "A1 torches B1", "A1 approach B1, siphon"],
)
def test_greek_fire_at_a_ship_closes_with_her(typed):
    dromon = ship_class("dromon")
    trial = sea("medieval", A1=dromon((7, 10), 90, fittings=["siphon"]), B1=dromon((20, 10), 270))
    assert trial.draft(typed) == trial.draft("A1 attack B1, always use greek fire")


@pytest.mark.parametrize("game", KINDS)
def test_an_enemy_may_be_followed(game):
    ship = partial(ship_class(KINDS[game]), heading=90, rank="flagship")
    trial = sea(game, A1=ship((3, 15)), B1=ship((33, 15)))
    trial.open(source=Fresh(Random(1)))
    before = trial.gap("A1", "B1")
    trial.play("A1 follow B1", "B1 hold", source=Fresh(Random(1)))
    assert trial.gap("A1", "B1") < before - 1 and "follow B1" in str(trial.state.kept["A"])


def test_a_ship_with_combustibles_burns_with_them():
    galley = ship_class("galley")
    trial = sea(
        "medieval", A1=galley((7, 10), 90, fittings=["combustibles"]), B1=galley((11, 10), 270)
    )
    assert trial.draft("A1 torches B1") == trial.draft("A1 burn B1") != ""


def test_what_a_crew_does_unasked_does_not_stop_a_ship_that_has_a_move():
    assert battle("ancient").check("A1 put the fires out").draft == "A1 hold"
    checked = battle("ancient").check("A1 ahead 2\nA1 put the fires out")
    assert checked.draft == "A1 ahead 2"
    assert "needs no order" in checked.problems[0].reason


def test_to_carry_on_does_not_replace_her_orders():
    checked = battle("ancient").check("A1 carry on", draft="A1 ram B2")
    assert checked.draft == "A1 ram B2" and "unasked" in checked.problems[0].reason


def test_a_side_and_an_enemy_alone_are_a_broadside():
    found = problem(battle("manowar"), "A1 starboard at B2")
    assert found.reason.startswith("Read as “A1 fire starboard broadside B2”")


PLACINGS = """
Please put A1 to A3 on the north flank, facing the enemy. => A1-A3 left wing, facing 90
A1 at three, twenty facing north-east => A1 at 3,20 facing 45
I'd like A1 on the right wing, the rest in reserve => A1 right wing; A2, A3 reserve
Everyone except A1 on the southern wing => A2, A3 right wing
Form A1 and A2 into a column at (3, 20), heading 045 => A1, A2 column at 3,20 facing 45
all ships in line abreast in the middle, thanks => all centre
"""


@cache
def deploying():
    return pitched("ancient", "3 triremes", options="deploy=players")


@pytest.mark.parametrize(("typed", "meant"), [row[1:] for row in rows(PLACINGS)])
def test_a_deployment_takes_plain_words(typed, meant):
    assert deploying().draft(typed) == deploying().draft(meant)


@pytest.mark.parametrize("typed", ["kindly ram B1", "please turn left 30", "please back 2"])
def test_plain_orders_for_a_turn_must_wait_for_the_deployment(typed):
    assert "still deploying" in problem(deploying(), f"A1 {typed}").reason


def test_a_place_is_not_taken_from_its_negation():
    assert "“not”" in problem(deploying(), "A1 not on the left").reason


ODDITIES = [
    *"\u200b\u202e\u0301\ufeff\x00\t\n;?!<≥/½²٣𝟛İßﬁ㎝⁄😀\ud800",
    *("999", "0", "1e9", "9" * 50, "0,0", "...", "'s", "A1", "B1", "A9", "(", "both", "if", "not"),
]


def mutated(random, texts):
    """A real order with words lost, doubled, cut short, or brought in from elsewhere."""
    words = random.choice(texts).split()
    for _ in range(random.randint(1, 3)):
        at, other = random.randrange(len(words) + 1), random.choice(texts).split()
        start = random.randrange(len(other))
        words[at : at + random.randint(0, 2)] = random.choice(
            (
                [],
                other[start : start + random.randint(1, 4)],
                words[at : at + 2] * random.choice((2, 2, 60)),
                [random.choice(ODDITIES)],
                [word[:-1] + random.choice(ODDITIES) for word in words[at : at + 1]],
            )
        )
    return " ".join(words)


def check_soundly(trial, text):
    checked = trial.check(text)
    assert trial.draft(checked.draft) == checked.draft, text
    for each in checked.problems:
        assert each.reason and not trial.check(each.suggestion).problems, text
    checked.model_dump_json()


@pytest.mark.parametrize("game", [*KINDS, "deploying"])
def test_a_mangled_order_gives_a_sound_draft_or_a_sound_refusal(game):
    random, trial = Random(game), battle(game) if game in KINDS else deploying()
    texts = [typed for _, typed, _ in rows(READINGS + QUESTIONS.lstrip() + PLACINGS.lstrip())]
    for _ in range(60):
        check_soundly(trial, mutated(random, texts))


def test_a_line_may_name_the_ship_in_its_middle():
    draft = battle("medieval").check("Line abreast, with A1 in the middle").draft
    north = {line[:2]: float(line.split(",")[1].split()[0]) for line in draft.splitlines()}
    assert north["A2"] < north["A1"] < north["A3"]


def test_a_closing_distance_is_for_each_station():
    together = "A2 take station on A1's port quarter, A3 on her starboard quarter, 3 inches off"
    alone = battle("manowar").check("A2 take station on A1's port quarter, 3 inches off").draft
    assert alone and alone in battle("manowar").check(together).draft


def test_grapnels_are_put_off_with_the_boarding():
    draft = battle("medieval").check("A1 shoots at B2, then grapple and board next turn").draft
    assert draft == "A1 fire B2, next turn board B2, grapple B2"


def test_the_ship_that_sets_the_pace_is_not_the_only_one_ordered():
    draft = battle("ancient").check("General advance, keeping to the speed of A2").draft
    assert [line[:8] for line in draft.splitlines()] == ["A1 ahead", "A2 ahead", "A3 ahead"]


def test_a_fallback_may_say_what_it_is_for():
    assert battle("ancient").draft("A1 ram B3, or B2 if B3 is sunk") == "A1 ram B3 or B2"


def test_a_condition_alone_is_asked_about_if_she_has_a_move_that_it_might_keep():
    checked = battle("ancient").check("A1 run for it if she is damaged", draft="A1 ram B1")
    assert checked.draft == "A1 ram B1" and "otherwise" in checked.problems[0].reason


def test_a_slip_is_mended_in_the_players_own_words():
    assert problem(battle("ancient"), "A1 please rqm B1").suggestion == "A1 please ram B1"


def test_one_bad_sentence_leaves_the_others():
    checked = battle("ancient").check("A1 please advance 3. A2 do a jig. A3 kindly hold")
    assert checked.draft == "A1 ahead 3\nA3 hold" and len(checked.problems) == 1


def test_the_rest_are_those_with_no_orders_yet():
    checked = battle("ancient").check("everyone else hold", draft="A2 ahead 1")
    assert checked.draft == "A1 hold\nA2 ahead 1\nA3 hold"


def test_the_rest_leave_out_a_ship_whose_order_was_refused():
    assert battle("ancient").check("A2 ahead 99\nthe rest hold").draft == "A1 hold\nA3 hold"


@pytest.mark.parametrize("game", KINDS)
def test_hard_over_is_the_sharpest_turn_that_lets_her_go_ahead(game):
    turn, run = battle(game).draft("A1 hard to starboard").removeprefix("A1 ").split(", ")
    angle = int(turn.removeprefix("starboard "))
    assert run == "ahead full"
    assert angle == 180 or battle(game).check(f"A1 starboard {angle + 30}, ahead 1").problems


def test_a_ram_from_astern_strikes_the_stern_where_a_plain_one_would_not():
    def blow(order, at):
        trial = sea("ancient", A1=trireme(at, 90), B1=trireme((10, 12), 0))
        return trial.play(order, "B1 hold").says("ram")

    assert "amidships" in blow("A1 ram B1", (7.5, 9.5))
    assert "in the stern" in blow("A1 ram B1 in the stern", (7.5, 9.5))
    assert "amidships" in blow("A1 ram B1 in the stern", (7.5, 10.5))


@pytest.mark.parametrize("game", KINDS)
def test_no_wording_of_a_negation_gives_the_order_that_it_forbids(game):
    deeds = ("ram B1", "board B1", "attack B1", "fire at B1", "advance", "withdraw", "turn left 30")
    forms = ("A1 do not {}", "please don't let A1 {}", "A1 must never {}", "A1 is not to {}")
    forms += ("A1 no need to {}", "A1 on no account {}")
    for deed in deeds:
        given = battle(game).check(f"A1 {deed}").draft.removeprefix("A1 ")
        for form in forms:
            denied = battle(game).check(form.format(deed)).draft.removeprefix("A1 ")
            assert not given or given not in denied.split(", "), (form, deed)


@pytest.mark.parametrize("game", KINDS)
def test_any_run_of_plain_words_gives_a_sound_draft_or_a_sound_refusal(game):
    random, trial, by_kind = Random(game), battle(game), {}
    for words, kind, _ in plain_words():
        by_kind.setdefault(kind, []).append(" ".join(words))
    pools = [*by_kind.values(), *[["B1", "A2", "2", "45", "14,18", ",", "."]] * 12]
    pools += [by_kind["act"]] * 8
    for _ in range(400):
        words = (random.choice(random.choice(pools)) for _ in range(random.randint(1, 6)))
        check_soundly(trial, f"A1 {' '.join(words)}")


def test_plain_words_count_against_the_limit_of_work():
    lines = (f"everyone go hard to port, then ahead {5 + n / 1000}" for n in range(400))
    checked = battle("ancient").check("\n".join(lines))
    assert checked.problems[-1].reason == budget.UNCHECKED


def test_help_for_a_kind_of_ship_that_she_has_none_of_is_refused():
    text = "A1 press melee eastern edge stay out of boarding reach point blank sailing vessel"
    assert problem(battle("ancient"), f"{text} towards").reason


def test_each_idioms_result_names_only_terms_that_it_has():
    source = files("rules.orders.plain.phrases").joinpath("idioms.toml")
    book = tomllib.loads(source.read_text("utf-8"))
    for idiom in idioms(tuple(table for table in book if table != "groups")):
        slots = [] if idiom.result.startswith("?") else re.findall(r"(?:^| )(\d+)", idiom.result)
        assert all(int(slot) < idiom.pattern.groups for slot in slots), idiom.result


def test_no_phrase_has_two_meanings():
    meanings = {}
    for words, kind, key in plain_words():
        assert meanings.setdefault((words, kind == "test"), key) == key, words


def test_the_rest_get_no_order_while_the_sentence_before_cannot_be_read():
    checked = battle("ancient").check("Any ship with a blue awning rams. Everyone else shoots.")
    assert checked.problems
    assert not checked.draft
