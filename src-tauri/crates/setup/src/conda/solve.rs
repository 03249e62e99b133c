//! Which packages some specs need on this computer, and from where.

use std::path::Path;
use std::time::Duration;

use footnote_net::{Net, endpoint};
use footnote_protocol::{Problem, Result, SetupProblem};
use rattler_conda_types::{Channel, ChannelConfig, MatchSpec, ParseStrictness, RepoDataRecord, Subdir};
use rattler_repodata_gateway::{Gateway, RepoData};
use rattler_solve::{SolverImpl, SolverTask, resolvo};
use rattler_virtual_packages::{VirtualPackage, VirtualPackageOverrides};
use reqwest::Client;
use url::Url;

use super::failed;
use super::progress::Tally;

const CHANNEL: &str = "conda-forge";
const SOLVE_WAIT: Duration = Duration::from_secs(120);

/// With the client that reaches them.
pub async fn packages_for(
    specs: &[String],
    net: &Net,
    mirror: Option<&Url>,
    cache: &Path,
    tally: &Tally,
) -> Result<(Client, Vec<RepoDataRecord>)> {
    let parse = |spec: &String| MatchSpec::from_str(spec, ParseStrictness::Lenient).map_err(failed);
    let specs = specs.iter().map(parse).collect::<Result<Vec<_>>>()?;
    let unknown =
        || Problem::from(SetupProblem::PackagesFailed { detail: "there are none for this kind of computer".into() });
    let platforms = [Subdir::current().ok_or_else(unknown)?, Subdir::NoArch];
    let read_index = async |channel: Channel| {
        let client = net.download_client(channel.base_url.url())?;
        let gateway = Gateway::builder().with_client(client.clone()).with_cache_dir(cache.join("repodata")).finish();
        let query = gateway.query([channel], platforms, specs.clone()).recursive(true).with_reporter(tally.clone());
        Ok::<_, Problem>((client, query.await.map_err(failed)?.repodata))
    };
    // Most mirrors of the model hub have no channel.
    let mirrored = match mirror {
        Some(mirror) => read_index(Channel::from_url(endpoint(mirror, CHANNEL))).await.ok(),
        None => None,
    };
    let (client, index) = match mirrored {
        Some(found) => found,
        None => read_index(Channel::from_name(CHANNEL, &ChannelConfig::default_with_root_dir(cache.into()))).await?,
    };
    Ok((client, solve(specs, &index)?))
}

fn solve(specs: Vec<MatchSpec>, index: &[RepoData]) -> Result<Vec<RepoDataRecord>> {
    let mut features = VirtualPackage::detect(&VirtualPackageOverrides::default(), None).map_err(failed)?;
    // A build for a graphics card brings gigabytes of libraries.
    features.retain(|feature| !matches!(feature, VirtualPackage::Cuda(_) | VirtualPackage::AmdGpu(_)));
    let task = SolverTask {
        specs,
        virtual_packages: features.into_iter().map(Into::into).collect(),
        timeout: Some(SOLVE_WAIT),
        ..index.iter().collect()
    };
    Ok(resolvo::Solver.solve(task).map_err(failed)?.records)
}
