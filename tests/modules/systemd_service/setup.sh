mkdir -p /run/systemd/system /run/units
: >/run/calls
echo loaded inactive disabled >/run/units/web
echo loaded failed disabled >/run/units/broken
echo loaded deactivating enabled-runtime >/run/units/passing
echo loaded activating static >/run/units/fixed
echo bad-setting inactive disabled >/run/units/malformed
