package dev.servelens;

import dev.servelens.internal.kv.KvReport;
import dev.servelens.internal.study.Dataset;
import java.util.List;
import tech.tablesaw.api.Table;

/** What a study's server starts say about their KV caches. */
public final class KvCapacity extends Result {
  KvCapacity(Dataset data) {
    super(List.of(data), () -> new KvReport(data).document());
  }

  /** A row per server configuration: capacity, memory, requests that fit, peak use, outcome. */
  public Table configurations() {
    return table("kv");
  }

  /** Capacity against the token budget and memory utilisation, where all else is equal. */
  public Table trends() {
    return table("kv_trends");
  }
}
