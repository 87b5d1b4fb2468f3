<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="stone.png" width="64" height="16"/>
 <tile id="1" type="ramp">
  <properties>
   <property name="friction" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="post">
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="4" width="4" height="11.5"/>
   <object id="2" x="4" y="0" width="8" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
