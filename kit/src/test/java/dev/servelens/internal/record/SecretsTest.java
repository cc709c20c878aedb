package dev.servelens.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.vocabulary.Secrets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      vllm serve m --api-key hunter22 --port 80 | vllm serve m --api-key *** --port 80
      --hf-token=abc123 -tp 2 | --hf-token=*** -tp 2
      --admin_api_key "two words" --x | --admin_api_key "***" --x
      export HF_TOKEN=plainvalue | export HF_TOKEN=***
      AWS_SECRET_ACCESS_KEY=a/b+c next | AWS_SECRET_ACCESS_KEY=*** next
      Namespace(api_key=['one', 'two'], tp=2) | Namespace(api_key=[***], tp=2)
      {"password": "p w,d", "n": 1} | {"password": "***", "n": 1}
      {\\"api_key\\": \\"inner\\"} | {\\"api_key\\": \\"***\\"}
      Authorization: Bearer letmein | Authorization: Bearer ***
      sent bearer 0a1b2c3d4e | sent bearer ***
      SLACK_TOKEN=a1b2c3d4e5f6a7b8c9d0e1 | SLACK_TOKEN=***
      http://me:pw@host.example/v1 | http://***@host.example/v1
      redis://:pw@host.example | redis://***@host.example
      https://host.example/f?sig=abc&x=1 | https://host.example/f?sig=***&x=1
      curl -u me:pw host.example | curl -u me:*** host.example
      sshpass -p hunter22 ssh box | sshpass -p *** ssh box
      登录密码：hunter22，然后启动 | 登录密码：***，然后启动
      The API key is tr0ub4dor on staging. | The API key is *** on staging.
      the password is swordfish. | the password is ***.
      The password for the lab dashboard was "two words" | The password for the lab dashboard was "***"
      Password is now: a,b&c)d; ask Wren | Password is now: ***; ask Wren
      I changed the passphrase to `open sesame`. | I changed the passphrase to `***`.
      set the password to s3same and left | set the password to *** and left
      our access token is 90210553 | our access token is ***
      The token is wren-77-otter. | The token is ***.
      the key is 9f2ab41c07de88a1b3 | the key is ***
      log in with password hunter22 first | log in with password *** first
      use hunter22 as the password | use *** as the password
      密码是hunter，已验证 | 密码是***，已验证
      网关的密钥已改为“芝麻 开门”。 | 网关的密钥已改为“***”。
      API Key 为：778899 | API Key 为：***
      令牌是 wren-77-otter。 | 令牌是 ***。
      账号 wren 密码 665544 | 账号 wren 密码 ***
      docker login -u wren -p sesame registry.example | docker login -u wren -p *** registry.example
      podman login -p='two words' -u wren | podman login -p='***' -u wren
      ~echo "sesame" | docker login --password-stdin~ | ~echo "***" | docker login --password-stdin~
      mysql -u wren -psesame lab | mysql -u wren -p*** lab
      redis-cli -h box -a sesame ping | redis-cli -h box -a *** ping
      wandb login 0a1b2c3d4e5f | wandb login ***
      curl -sume:pw host.example | curl -sume:*** host.example
      curl --user='me:two words' host.example | curl --user='me:***' host.example
      curl -H 'X-Auth-Token: sesame' x | curl -H 'X-Auth-Token: ***' x
      -H "Cookie: id=one; sid=two" x | -H "Cookie: ***" x
      Proxy-Authorization: Basic c2VzYW1l | Proxy-Authorization: Basic ***
      ['--api-key', 'sesame', '--tp', '2'] | ['--api-key', '***', '--tp', '2']
      {'auth': 'sesame', 'n': 1} | {'auth': '***', 'n': 1}
      get(url, auth=('wren', 'sesame')) | get(url, auth=(***))
      {"auth": {"user": "wren", "pass": "x"}} | {"auth": {***}}
      DB_PASS=sesame WANDB_TOKEN=wren-77 | DB_PASS=*** WANDB_TOKEN=***
      https://me:p@ss@host.example/a@1 | https://***@host.example/a@1
      https://me@mail.example:pw@host.example | https://***@host.example
      amqp://me:a/b#c@broker/x | amqp://***@broker/x
      """)
  void masksWhatIsAssignedOrPassed(String text, String masked) {
    assertThat(Secrets.mask(text)).isEqualTo(masked);
    assertThat(Secrets.mask(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hf_", "sk-proj-", "ghp_", "github_pat_", "nvapi-", "glpat-", "gsk_", "AIza"})
  void masksKeysByTheirShape(String prefix) {
    assertThat(Secrets.mask("used " + prefix + "x7".repeat(18) + " today"))
        .isEqualTo("used *** today");
  }

  @Test
  void masksWebTokensAndPrivateKeys() {
    String part = "eyJ" + "a".repeat(12);
    assertThat(Secrets.mask("id " + part + "." + part + ".sig")).isEqualTo("id ***");
    String opening = "-----BEGIN RSA " + "PRIVATE KEY-----";
    assertThat(Secrets.mask(opening + "\nAAAA\nBBBB\n-----END")).isEqualTo(opening + "***-----END");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time to first token: 35.2 ms",
        "max_tokens=128, eos_token='</s>'",
        "api_key=None, tp=2",
        "--api-key $KEY --port 1",
        "--api-key --port 1",
        "--tokenizer org/name-7b",
        "the bearer instrument",
        "the token budget is 2048",
        "max tokens is 512, and the first token is 35.2ms late",
        "time per token is 12.5ms/tok",
        "The API key is required, the password is wrong and the secret is prefix caching.",
        "The API key is in the vault; the password is stored there too.",
        "It needs an API key to start.",
        "The key is FlashAttention-3, and the key is max_num_seqs=32.",
        "the forward pass is 120ms, pass@1 is 0.61",
        "author: wren, auth: disabled",
        "密码是必填项，首 token 为 350ms，token 是 2048",
        "docker login registry.example && docker run -p 8000:8000 image",
        "curl --url http://host.example:8000/health",
        "api_key_file=/run/keys/v2 password_min8=1",
        "task-0123456789abcdef0123",
        "http://host.example:8000/v1@x",
        "ms_per_token=0.0123456789012345678901"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(Secrets.mask(text)).isEqualTo(text);
  }

  @Test
  void tellsNamesOfCredentialsFromNamesOfCounts() {
    assertThat(
            List.of(
                "arg.api_key",
                "hf-token",
                "arg.token",
                "DB_PASSWORD",
                "arg.auth",
                "arg.basic_auth",
                "登录密码"))
        .allMatch(Secrets::isSecretName);
    assertThat(List.of("max_tokens", "arg.eos_token", "tokenizer", "arg.cache_key", "arg.author"))
        .noneMatch(Secrets::isSecretName);
  }
}
