"""What a fight leaves in a campaign: who fought, and who fell to whom. Muties are on neither side."""

from flagboss.rules.campaign.records import SIDES, Detail, Fighter, Kill
from flagboss.rules.clan_wars.fight import Fight


def detail(fight: Fight) -> Detail:
    models = [each for side in SIDES for each in fight.of(side) if each.group != "bomm"]
    # When a tribe fights itself, only the first side's deeds go on its record.
    ours = {each.member.id for each in fight.of(0)}
    ids = {
        each.id: each.member.id + ("/twin" if each.side == 1 and each.member.id in ours else "")
        for each in models
    }
    fighters = (
        Fighter(id=ids[each.id], side=SIDES[each.side], name=each.short, kind=each.profile.kind.name)
        for each in models
    )
    kills = (
        Kill(
            side=SIDES[each.side],
            what=each.profile.kind.name,
            victim=ids[each.id],
            fatal=True,
            by=ids.get(each.fell[1], ""),
            turn=each.fell[0],
        )
        for each in sorted(models, key=lambda each: each.fell[0])
        if each.out
    )
    return Detail(fighters=tuple(fighters), kills=tuple(kills))
