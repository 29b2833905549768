//! The mixed scene on wgpu's WebGL back end, with immediates, which it turns into one uniform call a draw.

use bench_scenes::{MIXED_DRAWS, PIPELINES, SIDE, TEXTURES, TILE, objects, shade, tile};
use wasm_bindgen::prelude::*;
use wgpu::util::DeviceExt;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = bench)]
    fn canvas() -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(js_namespace = bench)]
    fn animate(frame: JsValue);
}

fn material_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry =
        |binding, ty| wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None };
    let texture = wgpu::BindingType::Texture {
        sample_type: Default::default(),
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let entries = [entry(0, texture), entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering))];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn pipeline(device: &wgpu::Device, layout: &wgpu::PipelineLayout, index: usize) -> wgpu::RenderPipeline {
    let source = format!("const SHADE = {:?};\n{}", shade(index), include_str!("mixed.wgsl"));
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn texture(device: &wgpu::Device, queue: &wgpu::Queue, index: usize) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: TILE, height: TILE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), &tile(index))
        .create_view(&Default::default())
}

async fn run() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas())).unwrap();
    let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&options).await.unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_features: wgpu::Features::IMMEDIATES,
        required_limits: wgpu::Limits { max_immediate_size: 16, ..wgpu::Limits::downlevel_webgl2_defaults() },
        ..Default::default()
    };
    let (device, queue) = adapter.request_device(&descriptor).await.unwrap();
    let config = surface.get_default_config(&adapter, SIDE, SIDE).unwrap();
    surface.configure(&device, &wgpu::SurfaceConfiguration { format: FORMAT, ..config });

    let material_layout = material_layout(&device);
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &[Some(&material_layout)],
        immediate_size: 16,
    });
    let pipelines: Vec<_> = (0..PIPELINES).map(|index| pipeline(&device, &layout, index)).collect();
    let linear = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });
    let material = |index| {
        let view = texture(&device, &queue, index);
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &material_layout,
            entries: &entries,
        })
    };
    let materials: Vec<_> = (0..TEXTURES).map(material).collect();
    let objects = objects(MIXED_DRAWS);

    let frame = move || {
        let wgpu::CurrentSurfaceTexture::Success(target) = surface.get_current_texture() else { panic!("no frame") };
        let view = &target.texture.create_view(&Default::default());
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        });
        for (i, object) in objects.iter().enumerate() {
            pass.set_pipeline(&pipelines[i % PIPELINES]);
            pass.set_bind_group(0, &materials[i % TEXTURES], &[]);
            pass.set_immediates(0, bytemuck::bytes_of(object));
            pass.draw(0..4, 0..1);
        }
        drop(pass);
        queue.submit([encoder.finish()]);
        queue.present(target);
    };
    animate(Closure::<dyn FnMut()>::new(frame).into_js_value());
}

fn main() {
    wasm_bindgen_futures::spawn_local(run());
}
