from dedrel_site.campaigns.kinds import Kind

CHAT = Kind("chat", "encounters/entries/chat.html")
DICE = Kind("dice", "encounters/entries/dice.html")
CHECK = Kind("check", "encounters/entries/check.html")
