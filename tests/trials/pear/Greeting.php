<?php
class Greeting
{
    const VERSION = '@version@';
}
