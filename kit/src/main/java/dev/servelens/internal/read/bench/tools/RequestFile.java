package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;

/** A file with one record for each request, which makes one run with derived figures. */
abstract class RequestFile implements Shape {
  private final RequestLog log = new RequestLog();
  private final Tool tool;
  private final Companion.Relation relation;

  RequestFile(Tool tool, Companion.Relation relation) {
    this.tool = tool;
    this.relation = relation;
  }

  abstract void add(Json record, Origin origin, RequestLog into);

  @Override
  public final void read(Json record, Results out) {
    add(record, out.origin(record.line()), log);
  }

  @Override
  public final void finish(Results out) {
    if (!log.isEmpty()) {
      out.add(log.summarise(out.begin(tool.id() + "-requests", tool, log.line())), relation);
    }
  }
}
