// Its presence lets the package declare functions that have no body.
