<?php
namespace Drawing;

interface Shape {}
trait Named {}
enum Colour { case Red; }
abstract class Polygon implements Shape {}
