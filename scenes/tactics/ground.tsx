<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="ground.png" width="48" height="16"/>
 <tile id="0" type="open"/>
 <tile id="1" type="slow"/>
 <tile id="2" type="wall"/>
</tileset>
