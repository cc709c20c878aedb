<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <w:font w:name="Servelens Sans">
    <w:altName w:val="Microsoft YaHei"/>
    <w:charset w:val="86"/>
    <w:family w:val="swiss"/>
    <w:pitch w:val="variable"/>
    <w:embedRegular r:id="font" w:fontKey="{5E12FE1E-4500-4C3A-9B7D-0123456789AB}" w:subsetted="1"/>
  </w:font>
</w:fonts>
