<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="55">
 <general>
  <gametype>Holdem NL</gametype>
  <tablename>Fish & Chips, 700100</tablename>
  <nickname>Hero</nickname>
  <tournamentname>Fish & Chips</tournamentname><totalbuyin>€10</totalbuyin>
 </general>
 <game gamecode="9001">
  <general>
   <players>
    <player seat="2" name="Ana Lu" chips="3 000" dealer="0" win="0" bet="25"/>
    <player seat="5" name="b: (4)" chips="1 225" dealer="1" win="0" bet="1 225"/>
    <player seat="7" name="Hero" chips="2 400" dealer="0" win="2 700" bet="1 225"/>
    <player seat="9" name="Zo&#235;" chips="12 500" dealer="0" win="0" bet="225"/>
   </players>
  </general>
  <round no="0">
   <action no="3" player="Ana Lu" type="15" sum="25"/><action no="4" player="b: (4)" type="15" sum="25"/>
   <action no="1" player="Hero" type="15" sum="25"/><action no="5" player="Hero" type="1" sum="100"/>
   <action no="2" player="Zoë" type="15" sum="25"/><action no="6" player="Zoë" type="2" sum="200"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Hero">HA D10</cards><action no="9" player="Hero" type="23" sum="2 375"/>
   <cards type="Pocket" player="Zoë">X X</cards><action no="10" player="Zoë" type="0" sum="0"/>
   <cards type="Pocket" player="Ana Lu">X X</cards><action no="7" player="Ana Lu" type="0" sum="0"/>
   <cards type="Pocket" player="b: (4)">CK CQ</cards><action no="8" player="b: (4)" type="7" sum="1 200"/>
  </round>
  <round no="2"><cards type="Flop" player="">C2 D7 SJ</cards></round>
 </game>
</session>
