<?php
use Illuminate\Database\{Migrations\Migration, Schema\Blueprint};
use Illuminate\Support\Facades\{DB, Schema};

return new class extends Migration {
    public function up(): void
    {
        Schema::create('replies', function (Blueprint $table) {
            $table->id();
            $table->foreignId('topic_id')->constrained()->cascadeOnDelete();
            $table->text('body')->default('');
        });
        DB::table('topics')->insertOrIgnore(['title' => 'Welcome']);
    }

    public function down(): void
    {
        Schema::drop('replies');
    }
};
