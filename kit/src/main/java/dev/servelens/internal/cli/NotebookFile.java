package dev.servelens.internal.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The content of an {@code .ipynb} file. */
public final class NotebookFile {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CELLS_AS_WRITTEN = "servelens_checksum";
  private static final Pattern PATH_LINE =
      Pattern.compile("(?m)^(?<declaration>(?:var|String) path = )\".*\";");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,20}m");
  private static final Pattern STACK_FRAME = Pattern.compile("\\s*+(?:at |\\.\\.\\. \\d|-{20}).*");

  private final JsonNode root;

  private NotebookFile(JsonNode root) {
    this.root = root;
  }

  /**
   * A cell that failed.
   *
   * @param cell its number among the code cells, from 1
   */
  public record CellError(int cell, String text) {}

  /** Reads a notebook, refusing any other file. */
  public static NotebookFile read(Path file) throws IOException {

    if (!Files.isRegularFile(file)) {
      throw new BadCall(Phrase.of("notebook.no_file").at(file));
    }
    try {
      JsonNode root = JSON.readTree(Files.readAllBytes(file));
      if (!root.path("cells").isArray()) {
        throw new BadCall(Phrase.of("notebook.not_a_notebook").at(file));
      }
      return new NotebookFile(root);
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
      throw new BadCall(
          Phrase.of("notebook.not_a_notebook").at(line > 0 ? file + ":" + line : file));
    }
  }

  /** This notebook on another study; empty if it has no line {@code var path = "...";}. */
  public Optional<NotebookFile> on(Path study) {
    NotebookFile copy = withoutOutputs();
    for (ObjectNode cell : copy.codeCells()) {
      String source = text(cell.path("source"));
      Matcher line = PATH_LINE.matcher(source);
      if (line.find()) {
        // A JSON string is also a Java string literal.
        String literal = JSON.getNodeFactory().textNode(study.toString()).toString();
        String changed =
            source.substring(0, line.end("declaration"))
                + literal
                + ";"
                + source.substring(line.end());
        ArrayNode lines = cell.putArray("source");
        Stream.of(changed.split("(?<=\n)")).forEach(lines::add);
        return Optional.of(copy);
      }
    }
    return Optional.empty();
  }

  public NotebookFile withoutOutputs() {
    NotebookFile copy = new NotebookFile(root.deepCopy());
    copy.codeCells().forEach(cell -> cell.putNull("execution_count").putArray("outputs"));
    return copy;
  }

  public int codeCellCount() {
    return codeCells().size();
  }

  /** The first error among the outputs, without colours or stack frames. */
  public Optional<CellError> error() {
    List<ObjectNode> cells = codeCells();
    for (int index = 0; index < cells.size(); index++) {
      for (JsonNode output : cells.get(index).path("outputs")) {
        if (output.path("output_type").asText().equals("error")) {
          return Optional.of(new CellError(index + 1, describe(output)));
        }
      }
    }
    return Optional.empty();
  }

  /** The steps that servelens declined for this study, in cells that allow it. */
  List<CellError> refusals() {
    List<ObjectNode> cells = codeCells();
    return IntStream.range(0, cells.size())
        .boxed()
        .flatMap(
            index ->
                cells
                    .get(index)
                    .path("outputs")
                    .valueStream()
                    .filter(output -> output.path("metadata").has("servelens_refusal"))
                    .map(
                        output ->
                            new CellError(index + 1, text(output.path("data").path("text/plain")))))
        .toList();
  }

  /** The file's text, laid out as Jupyter does so that saving it there changes nothing. */
  public String json() throws IOException {
    DefaultIndenter indenter = new DefaultIndenter(" ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return JSON.writer(
                new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter))
            .writeValueAsString(root)
        + "\n";
  }

  /**
   * Writes a copy that knows its own cells. It replaces only a notebook with the same cells, or an
   * earlier copy whose cells nobody has edited.
   */
  void copyTo(Path target) throws IOException {
    requireRoomAt(target);
    NotebookFile copy = new NotebookFile(root.deepCopy());
    copy.root.withObject("/metadata").put(CELLS_AS_WRITTEN, cellsChecksum());
    Scratch.replace(target, copy.json());
  }

  void requireRoomAt(Path target) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS) && !mayReplace(target)) {
      throw new BadCall(Phrase.of("stored.not_ours").with("files", target.toString()));
    }
  }

  private boolean mayReplace(Path target) {
    try {
      NotebookFile there = read(target);
      String cells = there.cellsChecksum();
      return !Files.isSymbolicLink(target)
          && (cells.equals(cellsChecksum())
              || cells.equals(there.root.path("metadata").path(CELLS_AS_WRITTEN).asText()));
    } catch (IOException | BadCall noNotebook) {
      return false;
    }
  }

  private String cellsChecksum() {
    Stream<String> sources =
        root.path("cells").valueStream().map(cell -> text(cell.path("source")));
    return Integer.toHexString(sources.toList().hashCode());
  }

  private List<ObjectNode> codeCells() {
    return root.path("cells")
        .valueStream()
        .filter(cell -> cell.path("cell_type").asText().equals("code"))
        .map(ObjectNode.class::cast)
        .toList();
  }

  private static String describe(JsonNode error) {
    String traceback =
        error
            .path("traceback")
            .valueStream()
            .flatMap(entry -> COLOUR.matcher(entry.asText()).replaceAll("").lines())
            .filter(line -> !line.isBlank() && !STACK_FRAME.matcher(line).matches())
            .collect(Collectors.joining("\n"));
    return traceback.isEmpty() ? error.path("evalue").asText() : traceback;
  }

  /** The format allows text as one string or as a list of lines. */
  private static String text(JsonNode node) {
    return node.isArray()
        ? node.valueStream().map(JsonNode::asText).collect(Collectors.joining())
        : node.asText();
  }
}
