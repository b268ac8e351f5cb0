<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" tilewidth="64" tileheight="64">
 <tile id="0"><image source="oak.png" width="48" height="48"/><objectgroup><object x="19" y="38" width="10" height="8"/></objectgroup></tile>
 <tile id="1"><image source="maple.png" width="48" height="48"/><objectgroup><object x="19" y="38" width="10" height="8"/></objectgroup></tile>
 <tile id="2"><image source="bush.png" width="16" height="16"/><objectgroup><object x="1" y="8" width="14" height="7"/></objectgroup></tile>
 <tile id="3"><image source="rock.png" width="16" height="16"/><objectgroup><object x="1" y="8" width="14" height="7"/></objectgroup></tile>
 <tile id="4"><image source="cottage.png" width="64" height="64"/><objectgroup><object x="5" y="36" width="54" height="26"/></objectgroup></tile>
</tileset>
