-- busted on the interpreter that runs this file. busted's own launcher picks one for itself.
require("busted.runner")({ standalone = false })
