<tileset name="t" tilewidth="2" tileheight="2" objectalignment="center">
 <image source="t.png" trans="000000"/>
 <tile id="1" type="solid"><animation><frame tileid="0" duration="90"/><frame tileid="2" duration="0"/></animation></tile>
</tileset>
