package dev.servelens.internal.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.tools.ToolProvider;

/** Runs a notebook's code without a kernel, so that a test can hold what each cell gives. */
public final class Cells {
  private Cells() {}

  /**
   * By cell id, the value of each cell that ends in an expression.
   *
   * @param scratch takes the class, and whatever the cells write to {@code output/}
   */
  public static Map<String, Object> of(Path notebook, Path scratch)
      throws IOException, ReflectiveOperationException {
    StringBuilder body = new StringBuilder();
    for (JsonNode cell : new ObjectMapper().readTree(notebook.toFile()).get("cells")) {
      if (cell.get("cell_type").asText().equals("code")) {
        StringBuilder code = new StringBuilder();
        cell.get("source").forEach(line -> code.append(line.asText()));
        int last = code.append('\n').lastIndexOf(";\n") + 1;
        if (!code.substring(last).isBlank()) {
          code.insert(last, "values.put(" + cell.get("id") + ", ").append(");\n");
        }
        body.append(code);
      }
    }
    Path source =
        Fixtures.write(
            scratch,
            "Notebook1.java",
            """
        import dev.servelens.*;
        public class Notebook1 {
          public static void run(java.util.Map<String, Object> values, String output) { %s }
        }
        """
                .formatted(body.toString().replace("\"output/", "output + \"/")));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-encoding",
                    "UTF-8",
                    "-cp",
                    System.getProperty("java.class.path"),
                    source.toString()))
        .isZero();
    Map<String, Object> values = new LinkedHashMap<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
      loader
          .loadClass("Notebook1")
          .getMethod("run", Map.class, String.class)
          .invoke(null, values, scratch.toString());
    }
    return values;
  }
}
