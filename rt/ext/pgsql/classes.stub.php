<?php

declare(heavy=1);

namespace PgSql;

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class Connection {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class Result {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class Lob {}
