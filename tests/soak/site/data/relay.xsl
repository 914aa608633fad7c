<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform" xmlns:php="http://php.net/xsl">
    <template match="b"><value-of select="php:function('relay', .)"/></template>
</stylesheet>
