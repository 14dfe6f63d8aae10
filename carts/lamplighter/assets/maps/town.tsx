<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="town" tilewidth="8" tileheight="8" tilecount="352" columns="16">
 <image source="town.png" width="128" height="176"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="one_way"/>
 <tile id="41" type="one_way"/>
 <tile id="42" type="one_way"/>
 <tile id="43" type="one_way"/>
 <tile id="44" type="one_way"/>
 <tile id="45" type="one_way"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="hazard"/>
 <tile id="51" type="water">
  <animation>
   <frame tileid="51" duration="220"/>
   <frame tileid="62" duration="220"/>
   <frame tileid="63" duration="220"/>
   <frame tileid="64" duration="220"/>
  </animation>
 </tile>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="one_way"/>
 <tile id="57" type="one_way"/>
 <tile id="58" type="one_way"/>
 <tile id="59" type="one_way"/>
 <tile id="60" type="one_way"/>
 <tile id="61" type="one_way"/>
 <tile id="62" type="water"/>
 <tile id="63" type="water"/>
 <tile id="64" type="water"/>
 <tile id="65" type="water"/>
 <tile id="66" type="water"/>
 <tile id="67" type="solid">
  <properties>
   <property name="flag_a" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68" type="solid"/>
 <tile id="78">
  <properties>
   <property name="flag_a" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid"/>
</tileset>
