/** KV-cache capacity as a study's starts show it, and its tables and charts. */
package dev.servelens.internal.kv;
