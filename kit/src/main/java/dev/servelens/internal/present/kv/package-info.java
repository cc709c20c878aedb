/** KV capacity as tables, charts and a part of the report. */
package dev.servelens.internal.present.kv;
