package dev.servelens.internal.study;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.source.Faults;
import dev.servelens.internal.source.Limits;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML value with its key and line. Scalars stay as typed, so {@code 0.10} is not a number. */
final class Node {
  private static final int MOST_BYTES = 16 << 20;

  private final String key;
  private final Origin origin;
  private final org.yaml.snakeyaml.nodes.@Nullable Node value;

  private Node(String key, Origin origin, org.yaml.snakeyaml.nodes.@Nullable Node value) {
    this.key = key;
    this.origin = origin;
    this.value = value == null || value.getTag().equals(Tag.NULL) ? null : value;
  }

  static Node read(Path file) {
    return read(file, () -> Files.newInputStream(file));
  }

  /** The same from other bytes than those at the path, which only names it. */
  static Node read(Path file, IOSupplier<InputStream> bytes) {
    Origin origin = Origin.of(file.toString(), 0);
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MOST_BYTES);
    options.setNestingDepthLimit((int) Limits.DEFAULTS.get(Limits.Limit.NESTING));
    try (InputStream in = bytes.get()) {
      String text =
          Source.of(file.toString(), in.readNBytes(MOST_BYTES + 1)).text().replace('\u00a0', ' ');
      return new Node(
          String.valueOf(file.getFileName()),
          origin.atLine(1),
          new Yaml(options).compose(new StringReader(text)));
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark();
      throw malformed(origin.atLine(mark == null ? 0 : mark.getLine() + 1), e.getProblem());
    } catch (YAMLException e) {
      throw malformed(origin, e.getMessage());
    } catch (IOException e) {
      throw new InputException(origin, Faults.ofFile(e));
    }
  }

  private static InputException malformed(Origin origin, @Nullable String problem) {
    return new InputException(
        origin, Message.of("study.yaml").with("problem", String.valueOf(problem).strip()));
  }

  /** The key as written; a list's items have their list's. */
  String key() {
    return key;
  }

  /** The key in lower case with underscores. */
  String name() {
    return key.strip().toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
  }

  Origin origin() {
    return origin;
  }

  boolean isEmpty() {
    return value == null;
  }

  boolean isMapping() {
    return value instanceof MappingNode;
  }

  String text() {
    if (value instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue().strip();
    }
    throw error(Message.of("study.needs_value").with("key", key));
  }

  Stated stated() {
    return new Stated(text(), origin);
  }

  /** A list's items; a lone value is a list of one. */
  List<Node> items() {
    if (value instanceof SequenceNode sequence) {
      return sequence.getValue().stream().map(item -> child(key, item, item)).toList();
    }
    return isEmpty() ? List.of() : List.of(this);
  }

  /** A mapping's entries, in order. */
  List<Node> entries() {
    if (isEmpty()) {
      return List.of();
    }
    if (!(value instanceof MappingNode mapping)) {
      throw error(Message.of("study.needs_mapping").with("key", key));
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    for (NodeTuple pair : mapping.getValue()) {
      String name = child(key, pair.getKeyNode(), pair.getKeyNode()).text();
      Node entry = child(name, pair.getKeyNode(), pair.getValueNode());
      Node earlier = entries.put(name, entry);
      if (earlier != null) {
        throw entry.error(
            Message.of("study.twice").with("key", name).with("line", earlier.origin.line()));
      }
    }
    return List.copyOf(entries.values());
  }

  /** A mapping's entries that have a value, by {@link #name}; any other key is refused. */
  Map<String, Node> fields(List<String> valid) {
    Map<String, Node> fields = new LinkedHashMap<>();
    for (Node entry : entries()) {
      if (!valid.contains(entry.name())) {
        throw entry.error(
            Message.of("study.unknown_key")
                .with("key", entry.key)
                .with("nearest", Spelling.nearest(entry.name(), valid))
                .with("keys", valid));
      }
      if (!entry.isEmpty()) {
        fields.put(entry.name(), entry);
      }
    }
    return fields;
  }

  InputException error(Message problem) {
    return new InputException(origin, problem);
  }

  private Node child(
      String name, org.yaml.snakeyaml.nodes.Node at, org.yaml.snakeyaml.nodes.Node content) {
    return new Node(name, origin.atLine(at.getStartMark().getLine() + 1), content);
  }
}
