//! Decides whether a server's certificate is trusted. It is checked with every `sslmode`, though libpq does not.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature_with_raw_key};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use sha2::{Digest, Sha256};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::{Decode, Encode};

#[derive(Debug, Default)]
pub(super) struct Trust {
    /// A file of certificates that takes the place of the system's.
    pub authorities: Option<PathBuf>,
    /// The host's name is checked even where `authorities` vouch for the certificate.
    pub needs_name: bool,
    /// The SHA-256 of a certificate that the user chose to trust.
    pub fingerprint: Option<String>,
    pub own_certificate: Option<PathBuf>,
    pub own_key: Option<PathBuf>,
}

#[derive(Debug)]
struct Verifier {
    trust: Trust,
    authorities: Vec<CertificateDer<'static>>,
    provider: Arc<CryptoProvider>,
    refused: Arc<OnceLock<String>>,
}

impl Trust {
    /// Also returns the place where the fingerprint of a refused certificate will be put.
    pub fn connector(self) -> Result<(MakeRustlsConnect, Arc<OnceLock<String>>), String> {
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let authorities = self.authorities.as_deref().map(certificates_in).transpose()?.unwrap_or_default();
        let own = self.own_certificate.clone().zip(self.own_key.clone());
        let refused = Arc::<OnceLock<String>>::default();
        let verifier = Verifier { trust: self, authorities, provider: provider.clone(), refused: refused.clone() };
        let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let builder = builder.map_err(|error| error.to_string())?;
        let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match own {
            Some((certificate, key)) => {
                let key = PrivateKeyDer::from_pem_file(&key).map_err(|error| format!("{}: {error}", key.display()))?;
                builder.with_client_auth_cert(certificates_in(&certificate)?, key).map_err(|error| error.to_string())?
            }
            None => builder.with_no_client_auth(),
        };
        // `sslnegotiation=direct` needs it, and older servers ignore it.
        config.alpn_protocols = vec![b"postgresql".into()];
        Ok((MakeRustlsConnect::new(config), refused))
    }
}

fn certificates_in(file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    match CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(certificates) if certificates.is_empty() => Err(format!("{} holds no certificate", file.display())),
        read => read.map_err(|error| format!("{}: {error}", file.display())),
    }
}

impl Verifier {
    /// A private authority signs only its own servers, and often under a name that is not the host's.
    fn by_given_authorities(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let (parsed, mut roots) = (ParsedCertificate::try_from(certificate)?, RootCertStore::empty());
        roots.add_parsable_certificates(self.authorities.iter().cloned());
        // A self-signed certificate is its own authority.
        if !self.authorities.iter().any(|authority| authority == certificate) {
            let algorithms = self.provider.signature_verification_algorithms.all;
            verify_server_cert_signed_by_trust_anchor(&parsed, &roots, chain, now, algorithms)?;
        }
        if self.trust.needs_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let fingerprint = hex::encode(Sha256::digest(certificate));
        if self.trust.fingerprint.as_ref() == Some(&fingerprint) {
            return Ok(ServerCertVerified::assertion());
        }
        let verdict = if self.authorities.is_empty() {
            let system = rustls_platform_verifier::Verifier::new(self.provider.clone());
            system.and_then(|system| system.verify_server_cert(certificate, chain, name, ocsp, now))
        } else {
            self.by_given_authorities(certificate, chain, name, now)
        };
        if verdict.is_err() {
            self.refused.get_or_init(|| fingerprint);
        }
        verdict
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.provider.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        // rustls reads no certificate of version 1, which `openssl x509 -req` makes and the user may have trusted.
        let key = x509_cert::Certificate::from_der(certificate)
            .and_then(|read| read.tbs_certificate.subject_public_key_info.to_der());
        let key = key.map_err(|_| rustls::CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(
            message,
            &key.into(),
            signed,
            &self.provider.signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
