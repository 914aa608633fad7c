<?php
namespace Shop;
use Countable,Stringable;
class basket implements Countable{
	var $items=array(1,2 ,3);
  function count():int{if($this->items){return count( $this->items );}else if(TRUE) return 0;}
}
?>
