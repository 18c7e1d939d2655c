<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fleetdesk-campaign">
    <comment>Fleetdesk campaign</comment>
    <icon name="fleetdesk"/>
    <glob pattern="*.fleet"/>
    <!-- SQLite keeps the application id at byte 68. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="Flee"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
