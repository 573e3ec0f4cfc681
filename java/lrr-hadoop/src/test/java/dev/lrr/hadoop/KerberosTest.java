package dev.lrr.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reads a private file from an HDFS that a real KDC protects. */
@Timeout(120)
class KerberosTest {
  private static final String FILE = "/private.log";
  private static final List<String> LINES = List.of("机密", "second");
  private static final byte[] BYTES = String.join("\r\n", LINES).getBytes(UTF_8);

  private static MiniKdc kdc;
  private static MiniHdfs hdfs;
  private static UserGroupInformation owner;
  private static UserGroupInformation stranger;

  /** The ways into lrr. */
  enum Route {
    STREAM,
    FILE_SYSTEM,
    MAPRED,
    MAPREDUCE;

    List<String> readAs(UserGroupInformation user) throws Exception {
      return as(
          user,
          () ->
              switch (this) {
                case STREAM -> readStream();
                case FILE_SYSTEM -> readFileSystem();
                case MAPRED -> readMapred();
                case MAPREDUCE -> readMapreduce();
              });
    }
  }

  @BeforeAll
  static void start(@TempDir java.nio.file.Path folder) throws Exception {
    kdc = new MiniKdc(MiniKdc.createConf(), folder.toFile());
    kdc.start();
    var keytab = folder.resolve("all.keytab").toFile();
    kdc.createPrincipal(keytab, "hdfs/localhost", "HTTP/localhost", "owner", "stranger");
    String realm = "@" + kdc.getRealm();

    var conf = new Configuration();
    conf.set("hadoop.security.authentication", "kerberos");
    conf.set("hadoop.security.auth_to_local", "RULE:[1:$1] RULE:[2:$1]");
    for (String daemon : List.of("namenode", "datanode")) {
      conf.set("dfs." + daemon + ".kerberos.principal", "hdfs/localhost" + realm);
      conf.set("dfs." + daemon + ".keytab.file", keytab.getPath());
    }
    conf.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost" + realm);
    conf.set("yarn.resourcemanager.principal", "hdfs/localhost" + realm);
    conf.setBoolean("dfs.block.access.token.enable", true);
    // A secure DataNode otherwise insists on a port below 1024 or on TLS.
    conf.setBoolean("ignore.secure.ports.for.testing", true);
    UserGroupInformation.reset();
    UserGroupInformation.setConfiguration(conf);

    hdfs = new MiniHdfs(folder.resolve("hdfs"), 1, conf);
    hdfs.write(FILE, BYTES, 1024);
    hdfs.cluster.getFileSystem().setOwner(new Path(FILE), "owner", "owner");
    hdfs.cluster.getFileSystem().setPermission(new Path(FILE), new FsPermission("600"));
    owner = UserGroupInformation.loginUserFromKeytabAndReturnUGI("owner" + realm, keytab.getPath());
    stranger =
        UserGroupInformation.loginUserFromKeytabAndReturnUGI("stranger" + realm, keytab.getPath());
  }

  @AfterAll
  static void stop() throws IOException {
    try {
      hdfs.close();
    } finally {
      kdc.stop();
      // The login is global, and other tests share this JVM.
      UserGroupInformation.reset();
      UserGroupInformation.setConfiguration(new Configuration());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aKeytabLoginReads(Route route) throws Exception {
    assertThat(route.readAs(owner)).isEqualTo(LINES);
  }

  @ParameterizedTest
  @EnumSource
  void aUserWithoutPermissionGetsHadoopsException(Route route) throws Exception {
    // The owner's open connection must not serve the next user.
    assertThat(route.readAs(owner)).isEqualTo(LINES);
    assertThatThrownBy(() -> route.readAs(stranger))
        .isExactlyInstanceOf(AccessControlException.class)
        .hasMessageContaining("Permission denied: user=stranger");
  }

  @Test
  void aJobCollectsTheDelegationTokenThatItsTasksReadWith() throws Exception {
    Credentials credentials =
        as(
            owner,
            () -> {
              var job = Job.getInstance(hdfs.conf);
              dev.lrr.hadoop.mapreduce.LrrTextInputFormat.addInputPath(
                  job, hdfs.path("lrr+hdfs", FILE));
              assertThat(new dev.lrr.hadoop.mapreduce.LrrTextInputFormat().getSplits(job))
                  .hasSize(1);
              return job.getCredentials();
            });
    assertThat(credentials.getAllTokens())
        .map(token -> token.getKind().toString())
        .containsExactly("HDFS_DELEGATION_TOKEN");

    var withoutToken = UserGroupInformation.createRemoteUser("owner");
    assertThatThrownBy(() -> Route.FILE_SYSTEM.readAs(withoutToken))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("Client cannot authenticate");

    var task = UserGroupInformation.createRemoteUser("owner");
    task.addCredentials(credentials);
    for (Route route : Route.values()) {
      assertThat(route.readAs(task)).as(route.name()).isEqualTo(LINES);
    }
  }

  private static <T> T as(UserGroupInformation user, PrivilegedExceptionAction<T> action)
      throws Exception {
    return user.doAs(action);
  }

  private static List<String> readStream() throws IOException {
    Path path = hdfs.path("hdfs", FILE);
    FileSystem fs = path.getFileSystem(hdfs.conf);
    try (var in = LrrInputStream.open(fs, path)) {
      return LineMethod.NEXT_LINE.rest(in);
    }
  }

  private static List<String> readFileSystem() throws IOException {
    Path path = hdfs.path("lrr+hdfs", FILE);
    try (var in = (LrrInputStream) path.getFileSystem(hdfs.conf).open(path)) {
      return LineMethod.FINAL_READ_LINE.rest(in);
    }
  }

  private static List<String> readMapred() throws IOException {
    var lines = new ArrayList<String>();
    try (var reader = new dev.lrr.hadoop.mapred.LrrLineRecordReader(hdfs.conf, wholeFile())) {
      var value = reader.createValue();
      while (reader.next(reader.createKey(), value)) {
        lines.add(value.toString());
      }
    }
    return lines;
  }

  private static List<String> readMapreduce() throws IOException {
    var lines = new ArrayList<String>();
    var split =
        new org.apache.hadoop.mapreduce.lib.input.FileSplit(
            hdfs.path("hdfs", FILE), 0, BYTES.length, null);
    try (var reader = new dev.lrr.hadoop.mapreduce.LrrLineRecordReader()) {
      reader.initialize(split, new TaskAttemptContextImpl(hdfs.conf, new TaskAttemptID()));
      while (reader.nextKeyValue()) {
        lines.add(reader.getCurrentValue().toString());
      }
    }
    return lines;
  }

  private static FileSplit wholeFile() {
    return new FileSplit(hdfs.path("hdfs", FILE), 0, BYTES.length, new String[0]);
  }
}
