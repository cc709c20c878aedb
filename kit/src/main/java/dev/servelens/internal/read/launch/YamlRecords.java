package dev.servelens.internal.read.launch;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** YAML documents as records, so that a result reads the same in YAML as in JSON. */
public final class YamlRecords {
  private YamlRecords() {}

  /** Hands over each document; one that is damaged ends the file. */
  public static void forEach(Source source, Sink sink, Consumer<Json> action) throws IOException {
    Leaves.forEach(
        source,
        sink,
        document -> action.accept(tree(List.copyOf(document.byPath().entrySet()), 0)));
  }

  /** The leaves share the keys above this depth. */
  private static Json tree(List<Map.Entry<List<String>, Leaves.Leaf>> leaves, int depth) {
    int line = leaves.isEmpty() ? 0 : leaves.get(0).getValue().origin().line();
    Map<String, List<Map.Entry<List<String>, Leaves.Leaf>>> branches = new LinkedHashMap<>();
    for (Map.Entry<List<String>, Leaves.Leaf> leaf : leaves) {
      if (leaf.getKey().size() == depth) {
        return value(line, leaf.getValue().value());
      }
      branches.computeIfAbsent(leaf.getKey().get(depth), key -> new ArrayList<>()).add(leaf);
    }
    Map<String, Json> fields = new LinkedHashMap<>();
    branches.forEach((key, branch) -> fields.put(key, tree(branch, depth + 1)));
    boolean list =
        !fields.isEmpty()
            && IntStream.range(0, fields.size())
                .allMatch(i -> fields.containsKey(Integer.toString(i)));
    return list ? Json.array(line, List.copyOf(fields.values())) : Json.object(line, fields);
  }

  private static Json value(int line, Object written) {
    if (written instanceof List<?> items) {
      return Json.array(line, items.stream().map(item -> value(line, item)).toList());
    }
    String text = written.toString();
    return text.isEmpty() || text.equals("null")
        ? Json.MISSING
        : Json.string(line, text.equals(".inf") ? "inf" : text);
  }
}
