<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cartty-cart">
    <comment>Cartty game</comment>
    <icon name="cartty"/>
    <generic-icon name="applications-games"/>
    <glob pattern="*.cart"/>
    <magic priority="60">
      <match type="string" offset="0" value="CARTTY\x1a\n"/>
    </magic>
  </mime-type>
</mime-info>
