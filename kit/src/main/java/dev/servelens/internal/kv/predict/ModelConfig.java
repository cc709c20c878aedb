package dev.servelens.internal.kv.predict;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.Set;

/** A Hugging Face {@code config.json}, seen from its language model. */
public final class ModelConfig {
  private static final int MOST_BYTES = 32 << 20;
  private static final long LARGEST_SIZE = 1L << 30;

  private final String file;
  private final Json root;
  private final Json text;

  private ModelConfig(String file, Json root) {
    this.file = file;
    this.root = root;
    Json outer = root.get("thinker_config").or(root);
    this.text = outer.first("text_config", "llm_config", "language_config").or(outer);
  }

  /** Reads the file, or the {@code config.json} in a model's folder. */
  public static ModelConfig read(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve("config.json") : path;
    Origin origin = Origin.of(file.toString(), 0);
    try (InputStream in = Files.newInputStream(file)) {
      return parse(file.toString(), Source.of(file.toString(), in.readNBytes(MOST_BYTES)).text());
    } catch (NoSuchFileException e) {
      throw new InputException(origin, Message.of("kv.config.missing"));
    } catch (IOException e) {
      throw new InputException(origin, Message.of("kv.config.unreadable"));
    }
  }

  /** Reads the text of such a file; {@code file} names it in errors. */
  public static ModelConfig parse(String file, String json) {
    Json root = Json.parse(json.strip()).filter(Json::isObject).orElse(null);
    if (root == null) {
      throw new InputException(Origin.of(file, 0), Message.of("kv.config.not_json"));
    }
    return new ModelConfig(file, root);
  }

  /** The language model's type, such as {@code gemma3_text}; empty when it is not stated. */
  public String type() {
    return text.get("model_type").or(root.get("model_type")).text();
  }

  /** Whether the checkpoint asks for an 8-bit cache, which turns {@code auto} into fp8. */
  public boolean asksForFp8() {
    Json quantization = root.get("quantization_config").or(text.get("quantization_config"));
    return quantization.at("kv_cache_scheme", "num_bits").number() == 8
        || quantization.get("kv_cache_quant_algo").text().equalsIgnoreCase("fp8");
  }

  /** The first of the keys that has a value. */
  Json get(String... keys) {
    return text.first(keys);
  }

  Set<String> keys() {
    return text.fields().keySet();
  }

  /** A size that must be there, and above zero. */
  long required(String... keys) {
    return size(keys)
        .orElseThrow(() -> refusal(text, Message.of("kv.config.lacks").with("key", keys[0])));
  }

  /** A size; empty when it is absent, null or zero. */
  OptionalLong size(String... keys) {
    for (String key : keys) {
      Json value = text.get(key);
      double number = value.number();
      if (value.isArray()) {
        throw new NoFormula(Message.of("kv.decline.key").with("key", key));
      }
      if (value.isPresent()
          && !(number >= 0 && number <= LARGEST_SIZE && number == Math.rint(number))) {
        throw refusal(value, Message.of("kv.config.not_a_size").with("key", key));
      }
      if (number > 0) {
        return OptionalLong.of((long) number);
      }
    }
    return OptionalLong.empty();
  }

  InputException refusal(Json at, Message problem) {
    return new InputException(Origin.of(file, at.line()), problem);
  }
}
